package dev.waybill.spring;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.boot.context.properties.bind.DefaultValue;
import org.springframework.core.io.Resource;

/**
 * The {@code waybill.*} properties.
 *
 * @param url by default port 1414 of this machine. An embedded queue manager takes its place
 * @param user blank to sign in as the URL says
 * @param allowedPackages those whose classes a received ObjectMessage may hold
 */
@ConfigurationProperties("waybill")
public record WaybillProperties(
        @Nullable String url,
        @DefaultValue("") String user,
        @DefaultValue("") String password,
        @DefaultValue List<String> allowedPackages,
        @DefaultValue Embedded embedded) {
    /**
     * A queue manager in the application's own JVM.
     *
     * @param data a folder to keep; by default a temporary one is used
     * @param mqsc scripts to run at the start
     */
    public record Embedded(
            boolean enabled,
            @DefaultValue("QM1") String name,
            @Nullable String data,
            @DefaultValue List<Resource> mqsc) {}

    /** Leaves out the URL and the password, so that it is safe to log. */
    @Override
    public String toString() {
        return "WaybillProperties[user=" + user + "]";
    }
}
