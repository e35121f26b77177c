package dev.waybill.protocol;

/** The MQI's options and special values, under their usual names and numbers. */
public final class Mqi {
    public static final int MQOO_INPUT_AS_Q_DEF = 1;
    public static final int MQOO_INPUT_SHARED = 2;
    public static final int MQOO_INPUT_EXCLUSIVE = 4;
    public static final int MQOO_BROWSE = 8;
    public static final int MQOO_OUTPUT = 16;
    public static final int MQOO_INQUIRE = 32;
    public static final int MQOO_SET = 64;
    public static final int MQOO_SAVE_ALL_CONTEXT = 128;
    public static final int MQOO_PASS_IDENTITY_CONTEXT = 256;
    public static final int MQOO_PASS_ALL_CONTEXT = 512;
    public static final int MQOO_SET_IDENTITY_CONTEXT = 1024;
    public static final int MQOO_SET_ALL_CONTEXT = 2048;
    public static final int MQOO_FAIL_IF_QUIESCING = 8192;
    public static final int MQOO_ALTERNATE_USER_AUTHORITY = 4096;
    public static final int MQOO_BIND_AS_Q_DEF = 0;
    public static final int MQOO_BIND_ON_OPEN = 16384;
    public static final int MQOO_BIND_NOT_FIXED = 32768;
    public static final int MQOO_BIND_ON_GROUP = 4194304;
    public static final int MQOO_RESOLVE_NAMES = 65536;
    public static final int MQOO_CO_OP = 131072;
    public static final int MQOO_RESOLVE_LOCAL_Q = 262144;
    public static final int MQOO_RESOLVE_LOCAL_TOPIC = 262144;
    public static final int MQOO_READ_AHEAD_AS_Q_DEF = 0;
    public static final int MQOO_NO_READ_AHEAD = 524288;
    public static final int MQOO_READ_AHEAD = 1048576;
    public static final int MQOO_NO_MULTICAST = 2097152;

    public static final int MQCO_NONE = 0;
    public static final int MQCO_DELETE = 1;
    public static final int MQCO_DELETE_PURGE = 2;
    public static final int MQCO_KEEP_SUB = 4;
    public static final int MQCO_REMOVE_SUB = 8;
    public static final int MQCO_IMMEDIATE = 0;
    public static final int MQCO_QUIESCE = 32;

    public static final int MQSO_NON_DURABLE = 0;
    public static final int MQSO_ALTER = 1;
    public static final int MQSO_CREATE = 2;
    public static final int MQSO_RESUME = 4;
    public static final int MQSO_DURABLE = 8;
    public static final int MQSO_MANAGED = 32;
    public static final int MQSO_NEW_PUBLICATIONS_ONLY = 4096;
    public static final int MQSO_FAIL_IF_QUIESCING = 8192;
    public static final int MQSO_NONE = 0;
    public static final int MQSO_GROUP_SUB = 16;
    public static final int MQSO_SET_IDENTITY_CONTEXT = 64;
    public static final int MQSO_NO_MULTICAST = 128;
    public static final int MQSO_FIXED_USERID = 256;
    public static final int MQSO_ANY_USERID = 512;
    public static final int MQSO_PUBLICATIONS_ON_REQUEST = 2048;
    public static final int MQSO_ALTERNATE_USER_AUTHORITY = 262144;
    public static final int MQSO_WILDCARD_CHAR = 1048576;
    public static final int MQSO_WILDCARD_TOPIC = 2097152;
    public static final int MQSO_SET_CORREL_ID = 4194304;
    public static final int MQSO_SCOPE_QMGR = 67108864;
    public static final int MQSO_READ_AHEAD_AS_Q_DEF = 0;
    public static final int MQSO_NO_READ_AHEAD = 134217728;
    public static final int MQSO_READ_AHEAD = 268435456;

    public static final int MQPMO_NONE = 0;
    public static final int MQPMO_SYNCPOINT = 2;
    public static final int MQPMO_NO_SYNCPOINT = 4;
    public static final int MQPMO_DEFAULT_CONTEXT = 32;
    public static final int MQPMO_NEW_MSG_ID = 64;
    public static final int MQPMO_PASS_IDENTITY_CONTEXT = 256;
    public static final int MQPMO_PASS_ALL_CONTEXT = 512;
    public static final int MQPMO_SET_IDENTITY_CONTEXT = 1024;
    public static final int MQPMO_SET_ALL_CONTEXT = 2048;
    public static final int MQPMO_NO_CONTEXT = 16384;
    public static final int MQPMO_RETAIN = 2097152;
    public static final int MQPMO_FAIL_IF_QUIESCING = 8192;
    public static final int MQPMO_ASYNC_RESPONSE = 65536;
    public static final int MQPMO_NEW_CORREL_ID = 128;
    public static final int MQPMO_ALTERNATE_USER_AUTHORITY = 4096;
    public static final int MQPMO_LOGICAL_ORDER = 32768;
    public static final int MQPMO_RESPONSE_AS_Q_DEF = 0;
    public static final int MQPMO_RESPONSE_AS_TOPIC_DEF = 0;
    public static final int MQPMO_SYNC_RESPONSE = 131072;
    public static final int MQPMO_RESOLVE_LOCAL_Q = 262144;
    public static final int MQPMO_WARN_IF_NO_SUBS_MATCHED = 524288;
    public static final int MQPMO_MD_FOR_OUTPUT_ONLY = 8388608;
    public static final int MQPMO_SCOPE_QMGR = 67108864;
    public static final int MQPMO_SUPPRESS_REPLYTO = 134217728;
    public static final int MQPMO_NOT_OWN_SUBS = 268435456;

    public static final int MQGMO_NONE = 0;
    public static final int MQGMO_SYNCPOINT = 2;
    public static final int MQGMO_NO_SYNCPOINT = 4;
    public static final int MQGMO_BROWSE_FIRST = 16;
    public static final int MQGMO_BROWSE_NEXT = 32;
    public static final int MQGMO_ACCEPT_TRUNCATED_MSG = 64;
    public static final int MQGMO_MSG_UNDER_CURSOR = 256;
    public static final int MQGMO_LOCK = 512;
    public static final int MQGMO_UNLOCK = 1024;
    public static final int MQGMO_BROWSE_MSG_UNDER_CURSOR = 2048;
    public static final int MQGMO_SYNCPOINT_IF_PERSISTENT = 4096;
    public static final int MQGMO_FAIL_IF_QUIESCING = 8192;
    public static final int MQGMO_NO_WAIT = 0;
    public static final int MQGMO_WAIT = 1;
    public static final int MQGMO_SET_SIGNAL = 8;
    public static final int MQGMO_MARK_SKIP_BACKOUT = 128;
    public static final int MQGMO_CONVERT = 16384;
    public static final int MQGMO_LOGICAL_ORDER = 32768;
    public static final int MQGMO_COMPLETE_MSG = 65536;
    public static final int MQGMO_ALL_MSGS_AVAILABLE = 131072;
    public static final int MQGMO_ALL_SEGMENTS_AVAILABLE = 262144;
    public static final int MQGMO_MARK_BROWSE_HANDLE = 1048576;
    public static final int MQGMO_MARK_BROWSE_CO_OP = 2097152;
    public static final int MQGMO_UNMARK_BROWSE_CO_OP = 4194304;
    public static final int MQGMO_UNMARK_BROWSE_HANDLE = 8388608;
    public static final int MQGMO_UNMARKED_BROWSE_MSG = 16777216;
    public static final int MQGMO_PROPERTIES_AS_Q_DEF = 0;
    public static final int MQGMO_PROPERTIES_FORCE_MQRFH2 = 33554432;
    public static final int MQGMO_NO_PROPERTIES = 67108864;
    public static final int MQGMO_PROPERTIES_IN_HANDLE = 134217728;
    public static final int MQGMO_PROPERTIES_COMPATIBILITY = 268435456;

    public static final int MQWI_UNLIMITED = -1;
    public static final int MQEI_UNLIMITED = -1;
    public static final int MQPRI_PRIORITY_AS_Q_DEF = -1;
    public static final int MQPRI_PRIORITY_AS_TOPIC_DEF = -1;

    public static final int MQMT_REQUEST = 1;
    public static final int MQMT_REPLY = 2;
    public static final int MQMT_REPORT = 4;
    public static final int MQMT_DATAGRAM = 8;
    public static final int MQMT_APPL_FIRST = 65536;
    public static final int MQMT_APPL_LAST = 999999999;

    public static final int MQRO_NONE = 0;
    public static final int MQRO_PAN = 1;
    public static final int MQRO_NAN = 2;
    public static final int MQRO_PASS_CORREL_ID = 64;
    public static final int MQRO_PASS_MSG_ID = 128;
    public static final int MQRO_COA = 0x100;
    public static final int MQRO_COA_WITH_DATA = 0x300;
    public static final int MQRO_COA_WITH_FULL_DATA = 0x700;
    public static final int MQRO_COD = 0x800;
    public static final int MQRO_COD_WITH_DATA = 0x1800;
    public static final int MQRO_COD_WITH_FULL_DATA = 0x3800;
    public static final int MQRO_PASS_DISCARD_AND_EXPIRY = 0x4000;
    public static final int MQRO_EXPIRATION = 0x200000;
    public static final int MQRO_EXPIRATION_WITH_DATA = 0x600000;
    public static final int MQRO_EXPIRATION_WITH_FULL_DATA = 0xE00000;
    public static final int MQRO_EXCEPTION = 0x1000000;
    public static final int MQRO_EXCEPTION_WITH_DATA = 0x3000000;
    public static final int MQRO_EXCEPTION_WITH_FULL_DATA = 0x7000000;
    public static final int MQRO_DISCARD_MSG = 0x8000000;
    public static final int MQRO_NEW_MSG_ID = 0;
    public static final int MQRO_COPY_MSG_ID_TO_CORREL_ID = 0;
    public static final int MQRO_DEAD_LETTER_Q = 0;

    public static final int MQFB_NONE = 0;
    public static final int MQFB_EXPIRATION = 258;
    public static final int MQFB_COA = 259;
    public static final int MQFB_COD = 260;
    public static final int MQFB_APPL_CANNOT_BE_STARTED = 265;
    public static final int MQFB_TM_ERROR = 266;
    public static final int MQFB_PAN = 275;
    public static final int MQFB_NAN = 276;
    public static final int MQFB_QUIT = 256;
    public static final int MQFB_APPL_FIRST = 65536;
    public static final int MQFB_APPL_LAST = 999999999;

    public static final int MQAT_NO_CONTEXT = 0;
    public static final int MQAT_QMGR = 7;
    public static final int MQAT_JAVA = 28;
    public static final int MQAT_UNKNOWN = -1;
    public static final int MQAT_ZOS = 2;
    public static final int MQAT_UNIX = 6;
    public static final int MQAT_WINDOWS_NT = 11;
    public static final int MQOL_UNDEFINED = -1;

    public static final String MQFMT_NONE = "";
    public static final String MQFMT_STRING = "MQSTR";
    public static final String MQFMT_DEAD_LETTER_HEADER = "MQDEAD";
    public static final String MQFMT_RF_HEADER_2 = "MQHRF2";
    public static final String MQFMT_MD_EXTENSION = "MQHMDE";
    public static final String MQFMT_XMIT_Q_HEADER = "MQXMIT";
    public static final String MQFMT_TRIGGER = "MQTRIG";
    public static final String MQFMT_ADMIN = "MQADMIN";
    public static final String MQFMT_EVENT = "MQEVENT";
    public static final String MQFMT_PCF = "MQPCF";
    public static final String MQFMT_CICS = "MQCICS";
    public static final String MQFMT_IMS = "MQIMS";

    public static final int MQCC_OK = 0;
    public static final int MQCC_WARNING = 1;
    public static final int MQCC_FAILED = 2;

    public static final int MQOT_Q = 1;
    public static final int MQOT_Q_MGR = 5;
    public static final int MQOT_TOPIC = 8;

    public static final int MQMD_VERSION_1 = 1;
    public static final int MQMD_VERSION_2 = 2;
    public static final int MQMD_CURRENT_VERSION = 2;
    public static final int MQMD_LENGTH_1 = 324;
    public static final int MQMD_LENGTH_2 = 364;

    public static final int MQPER_NOT_PERSISTENT = 0;
    public static final int MQPER_PERSISTENT = 1;
    public static final int MQPER_PERSISTENCE_AS_Q_DEF = 2;
    public static final int MQPER_PERSISTENCE_AS_TOPIC_DEF = 2;

    public static final int MQCCSI_Q_MGR = 0;
    public static final int MQCCSI_DEFAULT = 0;
    public static final int MQCCSI_INHERIT = -2;
    public static final int MQCCSI_APPL = -3;

    public static final int MQENC_NORMAL = 273;
    public static final int MQENC_REVERSED = 546;
    public static final int MQENC_S390 = 785;

    /** Java is big-endian on every machine. */
    public static final int MQENC_NATIVE = MQENC_NORMAL;

    public static final int MQMO_NONE = 0;
    public static final int MQMO_MATCH_MSG_ID = 1;
    public static final int MQMO_MATCH_CORREL_ID = 2;
    public static final int MQMO_MATCH_GROUP_ID = 4;
    public static final int MQMO_MATCH_MSG_SEQ_NUMBER = 8;
    public static final int MQMO_MATCH_OFFSET = 16;

    public static final int MQMF_NONE = 0;
    public static final int MQMF_SEGMENTATION_INHIBITED = 0;
    public static final int MQMF_SEGMENTATION_ALLOWED = 1;
    public static final int MQMF_SEGMENT = 2;
    public static final int MQMF_LAST_SEGMENT = 4;
    public static final int MQMF_MSG_IN_GROUP = 8;
    public static final int MQMF_LAST_MSG_IN_GROUP = 16;

    public static final char MQGS_NOT_IN_GROUP = ' ';
    public static final char MQGS_MSG_IN_GROUP = 'G';
    public static final char MQGS_LAST_MSG_IN_GROUP = 'L';

    public static final char MQSS_NOT_A_SEGMENT = ' ';
    public static final char MQSS_SEGMENT = 'S';
    public static final char MQSS_LAST_SEGMENT = 'L';

    public static final char MQSEG_INHIBITED = ' ';
    public static final char MQSEG_ALLOWED = 'A';

    public static final int MQOP_START = 1;
    public static final int MQOP_START_WAIT = 2;
    public static final int MQOP_STOP = 4;
    public static final int MQOP_REGISTER = 256;
    public static final int MQOP_DEREGISTER = 512;
    public static final int MQOP_SUSPEND = 65536;
    public static final int MQOP_RESUME = 131072;

    public static final int MQCBT_MESSAGE_CONSUMER = 1;
    public static final int MQCBT_EVENT_HANDLER = 2;

    public static final int MQCBDO_NONE = 0;
    public static final int MQCBDO_START_CALL = 1;
    public static final int MQCBDO_STOP_CALL = 4;
    public static final int MQCBDO_REGISTER_CALL = 256;
    public static final int MQCBDO_DEREGISTER_CALL = 512;
    public static final int MQCBDO_FAIL_IF_QUIESCING = 8192;

    public static final int MQCBCT_START_CALL = 1;
    public static final int MQCBCT_STOP_CALL = 2;
    public static final int MQCBCT_REGISTER_CALL = 3;
    public static final int MQCBCT_DEREGISTER_CALL = 4;
    public static final int MQCBCT_EVENT_CALL = 5;
    public static final int MQCBCT_MSG_REMOVED = 6;
    public static final int MQCBCT_MSG_NOT_REMOVED = 7;

    public static final int MQSTAT_TYPE_ASYNC_ERROR = 0;

    public static final int MQSR_ACTION_PUBLICATION = 1;

    public static final int MQIA_BACKOUT_THRESHOLD = 22;
    public static final int MQIA_BASE_TYPE = 193;
    public static final int MQIA_CODED_CHAR_SET_ID = 2;
    public static final int MQIA_CURRENT_Q_DEPTH = 3;
    public static final int MQIA_DEF_INPUT_OPEN_OPTION = 4;
    public static final int MQIA_DEF_PERSISTENCE = 5;
    public static final int MQIA_DEF_PRIORITY = 6;
    public static final int MQIA_DEFINITION_TYPE = 7;
    public static final int MQIA_INDEX_TYPE = 57;
    public static final int MQIA_INHIBIT_GET = 9;
    public static final int MQIA_INHIBIT_PUT = 10;
    public static final int MQIA_MAX_HANDLES = 11;
    public static final int MQIA_MAX_MSG_LENGTH = 13;
    public static final int MQIA_MAX_PRIORITY = 14;
    public static final int MQIA_MAX_Q_DEPTH = 15;
    public static final int MQIA_TRIGGER_CONTROL = 24;
    public static final int MQIA_TRIGGER_MSG_PRIORITY = 26;
    public static final int MQIA_TRIGGER_TYPE = 28;
    public static final int MQIA_TRIGGER_DEPTH = 29;
    public static final int MQTC_OFF = 0;
    public static final int MQTC_ON = 1;
    public static final int MQTT_NONE = 0;
    public static final int MQTT_FIRST = 1;
    public static final int MQTT_EVERY = 2;
    public static final int MQTT_DEPTH = 3;
    public static final int MQIA_MAX_UNCOMMITTED_MSGS = 33;
    public static final int MQIA_MSG_DELIVERY_SEQUENCE = 16;
    public static final int MQIA_OPEN_INPUT_COUNT = 17;
    public static final int MQIA_OPEN_OUTPUT_COUNT = 18;
    public static final int MQIA_Q_TYPE = 20;
    public static final int MQIA_QSG_DISP = 63;
    public static final int MQIA_SHAREABILITY = 23;

    public static final int MQCA_BACKOUT_REQ_Q_NAME = 2019;
    public static final int MQCA_BASE_OBJECT_NAME = 2002;
    public static final int MQCA_BASE_Q_NAME = 2002;
    public static final int MQCA_CF_STRUC_NAME = 2039;
    public static final int MQCA_DEAD_LETTER_Q_NAME = 2006;
    public static final int MQCA_Q_DESC = 2013;
    public static final int MQCA_Q_MGR_DESC = 2014;
    public static final int MQCA_Q_MGR_NAME = 2015;
    public static final int MQCA_Q_NAME = 2016;

    public static final int MQQA_GET_ALLOWED = 0;
    public static final int MQQA_GET_INHIBITED = 1;
    public static final int MQQA_PUT_ALLOWED = 0;
    public static final int MQQA_PUT_INHIBITED = 1;
    public static final int MQQA_NOT_SHAREABLE = 0;
    public static final int MQQA_SHAREABLE = 1;

    public static final int MQQT_LOCAL = 1;
    public static final int MQQT_MODEL = 2;
    public static final int MQQT_ALIAS = 3;

    public static final int MQQDT_PREDEFINED = 1;
    public static final int MQQDT_PERMANENT_DYNAMIC = 2;
    public static final int MQQDT_TEMPORARY_DYNAMIC = 3;
    public static final int MQQDT_SHARED_DYNAMIC = 4;

    public static final int MQQSGD_Q_MGR = 0;
    public static final int MQQSGD_SHARED = 2;

    public static final int MQMDS_PRIORITY = 0;
    public static final int MQMDS_FIFO = 1;

    public static final int MQIT_NONE = 0;
    public static final int MQIT_MSG_ID = 1;
    public static final int MQIT_CORREL_ID = 2;

    public static final int MQIAV_NOT_APPLICABLE = -1;

    private Mqi() {}
}
