package dev.waybill.http.rest;

import java.util.regex.Pattern;

/** What is served under each version's base. The OpenAPI description lists exactly these. */
public enum Route {
    PUT("POST", "/messaging/qmgr/{qmgr}/queue/{queue}/message", 1),
    GET("DELETE", "/messaging/qmgr/{qmgr}/queue/{queue}/message", 1),
    BROWSE("GET", "/messaging/qmgr/{qmgr}/queue/{queue}/message", 1),
    LIST("GET", "/messaging/qmgr/{qmgr}/queue/{queue}/messagelist", 1),
    PUBLISH("POST", "/messaging/qmgr/{qmgr}/topic/{topic}/message", 2),
    MQSC("POST", "/admin/action/qmgr/{qmgr}/mqsc", 1),
    QUEUE_MANAGERS("GET", "/admin/qmgr", 1),
    QUEUE_MANAGER("GET", "/admin/qmgr/{qmgr}", 1),
    LOG_IN("POST", "/login", 1),
    USER("GET", "/login", 1),
    LOG_OUT("DELETE", "/login", 1);

    public final String method;
    public final String template;

    /** Its groups are the version and then the template's names, of which only a topic may have slashes. */
    final Pattern pattern;

    Route(String method, String template, int firstVersion) {
        this.method = method;
        this.template = template;
        this.pattern = Pattern.compile(Rest.PATH + "v([" + firstVersion + "-3])"
                + template.replace("{topic}", "(.+)").replaceAll("\\{[a-z]+}", "([^/]+)") + "/?");
    }
}
