package dev.waybill.client.mqi;

import org.jspecify.annotations.Nullable;

/** The options of a put. */
public final class MQPMO {
    public int options;

    /** For MQPMO_PASS_*: the handle, open with MQOO_SAVE_ALL_CONTEXT, whose last message gives the context. */
    public @Nullable Hobj context;

    /** Properties for the message. */
    public @Nullable Hmsg originalMsgHandle;

    /** Further properties, which take the place of any of the same name. */
    public @Nullable Hmsg newMsgHandle;

    public MQPMO() {}

    public MQPMO(int options) {
        this.options = options;
    }
}
