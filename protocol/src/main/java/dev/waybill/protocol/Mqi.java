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

    public static final int MQCO_NONE = 0;
    public static final int MQCO_DELETE = 1;
    public static final int MQCO_DELETE_PURGE = 2;
    public static final int MQCO_KEEP_SUB = 4;
    public static final int MQCO_REMOVE_SUB = 8;

    public static final int MQSO_NON_DURABLE = 0;
    public static final int MQSO_ALTER = 1;
    public static final int MQSO_CREATE = 2;
    public static final int MQSO_RESUME = 4;
    public static final int MQSO_DURABLE = 8;
    public static final int MQSO_MANAGED = 32;
    public static final int MQSO_NEW_PUBLICATIONS_ONLY = 512;
    public static final int MQSO_FAIL_IF_QUIESCING = 8192;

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

    public static final int MQWI_UNLIMITED = -1;
    public static final int MQEI_UNLIMITED = -1;
    public static final int MQPRI_PRIORITY_AS_Q_DEF = -1;

    public static final int MQMT_REQUEST = 1;
    public static final int MQMT_REPLY = 2;
    public static final int MQMT_REPORT = 4;
    public static final int MQMT_DATAGRAM = 8;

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

    public static final int MQFB_NONE = 0;
    public static final int MQFB_EXPIRATION = 258;
    public static final int MQFB_COA = 259;
    public static final int MQFB_COD = 260;
    public static final int MQFB_PAN = 275;
    public static final int MQFB_NAN = 276;

    public static final int MQAT_NO_CONTEXT = 0;
    public static final int MQAT_QMGR = 7;
    public static final int MQAT_JAVA = 28;
    public static final int MQOL_UNDEFINED = -1;

    public static final String MQFMT_NONE = "";
    public static final String MQFMT_STRING = "MQSTR";
    public static final String MQFMT_DEAD_LETTER_HEADER = "MQDEAD";

    private Mqi() {}
}
