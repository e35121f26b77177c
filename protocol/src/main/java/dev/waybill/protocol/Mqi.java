package dev.waybill.protocol;

/** The MQI's options and special values, under their usual names and numbers. */
public final class Mqi {
    public static final int MQOO_INPUT_AS_Q_DEF = 1;
    public static final int MQOO_INPUT_SHARED = 2;
    public static final int MQOO_INPUT_EXCLUSIVE = 4;
    public static final int MQOO_BROWSE = 8;
    public static final int MQOO_OUTPUT = 16;
    public static final int MQOO_FAIL_IF_QUIESCING = 8192;

    public static final int MQPMO_NONE = 0;
    public static final int MQPMO_SYNCPOINT = 2;
    public static final int MQPMO_NO_SYNCPOINT = 4;
    public static final int MQPMO_NEW_MSG_ID = 64;
    public static final int MQPMO_FAIL_IF_QUIESCING = 8192;
    public static final int MQPMO_ASYNC_RESPONSE = 65536;

    public static final int MQGMO_NONE = 0;
    public static final int MQGMO_SYNCPOINT = 2;
    public static final int MQGMO_NO_SYNCPOINT = 4;
    public static final int MQGMO_BROWSE_FIRST = 16;
    public static final int MQGMO_BROWSE_NEXT = 32;
    public static final int MQGMO_MSG_UNDER_CURSOR = 256;
    public static final int MQGMO_BROWSE_MSG_UNDER_CURSOR = 2048;
    public static final int MQGMO_SYNCPOINT_IF_PERSISTENT = 4096;
    public static final int MQGMO_FAIL_IF_QUIESCING = 8192;

    public static final int MQWI_UNLIMITED = -1;
    public static final int MQEI_UNLIMITED = -1;
    public static final int MQPRI_PRIORITY_AS_Q_DEF = -1;

    public static final int MQMT_REQUEST = 1;
    public static final int MQMT_REPLY = 2;
    public static final int MQMT_DATAGRAM = 8;

    public static final String MQFMT_STRING = "MQSTR";

    private Mqi() {}
}
