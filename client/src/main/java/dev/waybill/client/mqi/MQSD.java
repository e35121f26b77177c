package dev.waybill.client.mqi;

/** Describes a subscription. */
public final class MQSD {
    public int options;

    /** A TOPIC object, or blank. */
    public String objectName = "";

    public String objectString = "";
    public String subName = "";
    public String selectionString = "";

    public MQSD() {}

    public MQSD(String topicString, int options) {
        this.objectString = topicString;
        this.options = options;
    }
}
