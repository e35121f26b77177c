package dev.waybill.jms;

import jakarta.jms.ConnectionMetaData;
import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.Objects;

final class WaybillMetaData implements ConnectionMetaData {
    @Override
    public String getJMSVersion() {
        return getJMSMajorVersion() + "." + getJMSMinorVersion();
    }

    @Override
    public int getJMSMajorVersion() {
        return 3;
    }

    @Override
    public int getJMSMinorVersion() {
        return 1;
    }

    @Override
    public String getJMSProviderName() {
        return "Waybill";
    }

    /** From the jar's manifest, and 0.0 for classes that are in no jar. */
    @Override
    public String getProviderVersion() {
        return Objects.requireNonNullElse(WaybillMetaData.class.getPackage().getImplementationVersion(), "0.0");
    }

    @Override
    public int getProviderMajorVersion() {
        return versionPart(0);
    }

    @Override
    public int getProviderMinorVersion() {
        return versionPart(1);
    }

    @Override
    public Enumeration<String> getJMSXPropertyNames() {
        return Collections.enumeration(
                List.of("JMSXUserID", "JMSXAppID", "JMSXDeliveryCount", "JMSXGroupID", "JMSXGroupSeq"));
    }

    private int versionPart(int index) {
        return Integer.parseInt(getProviderVersion().split("[.-]", -1)[index]);
    }
}
