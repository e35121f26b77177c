package dev.waybill.client.mqi;

import dev.waybill.client.MqException;
import dev.waybill.protocol.Reason;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A message handle, as MQCRTMH makes: the properties that go with a put or come with a get. */
public final class Hmsg {
    private static final int MAX_NAME_LENGTH = 4095;
    private static final Map<String, String> SYNONYMS = Map.ofEntries(
            Map.entry("JMSCorrelationID", "jms.Cid"),
            Map.entry("JMSDeliveryMode", "jms.Dlv"),
            Map.entry("JMSDestination", "jms.Dst"),
            Map.entry("JMSExpiration", "jms.Exp"),
            Map.entry("JMSPriority", "jms.Pri"),
            Map.entry("JMSReplyTo", "jms.Rto"),
            Map.entry("JMSTimestamp", "jms.Tms"),
            Map.entry("JMSType", "mcd.Type"),
            Map.entry("JMSXGroupID", "jms.Gid"),
            Map.entry("JMSXGroupSeq", "jms.Seq"),
            Map.entry("MQTopicString", "mqps.Top"),
            Map.entry("MQIsRetained", "mqps.Ret"));

    final Map<String, @Nullable Object> properties = new LinkedHashMap<>();

    /** MQSETMP. The value is null, a boxed primitive, a String or a byte array. */
    public Hmsg setmp(String name, @Nullable Object value) throws MqException {
        if (name.length() > MAX_NAME_LENGTH
                || name.isEmpty()
                || name.endsWith(".")
                || name.startsWith("Root.")
                || !name.chars().allMatch(c -> c == '.' || c == '-' || Character.isJavaIdentifierPart(c)))
            throw new MqException(
                    Reason.PROPERTY_NAME_ERROR.because(
                            "a property's name is 1 to " + MAX_NAME_LENGTH
                                    + " letters, digits, hyphens and underscores, with dots between its parts; the descriptor is set in the MQMD"));
        if (!Element.canHold(value))
            throw new MqException(Reason.PROPERTY_TYPE_ERROR.because(
                    "the value of " + name + " must be a primitive, a String or a byte[]"));
        properties.put(fullName(name), value instanceof byte[] bytes ? bytes.clone() : value);
        return this;
    }

    /** MQINQMP. Fails with 2471 if there is no such property. */
    public @Nullable Object inqmp(String name) throws MqException {
        if (!properties.containsKey(fullName(name)))
            throw new MqException(Reason.PROPERTY_NOT_AVAILABLE.because("the handle has no property " + name));
        return properties.get(fullName(name));
    }

    /** MQINQMP with a wildcard: the names that match, where a final {@code %} stands for any ending. */
    public List<String> names(String pattern) {
        boolean generic = pattern.endsWith("%");
        String start = generic ? pattern.substring(0, pattern.length() - 1) : pattern;
        return properties.keySet().stream()
                .filter(name -> generic
                        ? name.startsWith(start) || shortName(name).startsWith(start)
                        : name.equals(fullName(pattern)))
                .map(Hmsg::shortName)
                .toList();
    }

    /** MQDLTMP. Fails with 2471 if there is no such property. */
    public void dltmp(String name) throws MqException {
        var _ = inqmp(name);
        properties.remove(fullName(name));
    }

    /** MQMHBUF: the data with these properties before it in an MQRFH2, which the descriptor is changed to describe. */
    public byte[] mhbuf(MQMD md, byte[] data) throws MqException {
        Folders folders = new Folders();
        folders.properties.putAll(properties);
        return withHeader(folders.texts(), Content.of(md, data), md);
    }

    /** MQBUFMH: the reverse. Folders that hold no properties stay in an MQRFH2. */
    public byte[] bufmh(MQMD md, byte[] data) throws MqException {
        Rfh2 header = Rfh2.read(Content.of(md, data), Reason.RFH_ERROR);
        Folders folders = new Folders();
        for (String folder : header.folders()) folders.add(folder);
        properties.putAll(folders.properties);
        return withHeader(folders.others, header.next(), md);
    }

    private static byte[] withHeader(List<String> folders, Content next, MQMD md) throws MqException {
        Content whole = Rfh2.before(folders, next);
        whole.describeIn(md);
        return whole.data();
    }

    private static String fullName(String name) {
        return SYNONYMS.getOrDefault(name, Folders.isInAFolder(name) ? name : Folders.USR + name);
    }

    private static String shortName(String full) {
        String rest = full.substring(full.indexOf('.') + 1);
        return fullName(rest).equals(full) ? rest : full;
    }
}
