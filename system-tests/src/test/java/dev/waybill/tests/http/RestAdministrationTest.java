package dev.waybill.tests.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.http.rest.Rest;
import dev.waybill.http.rest.Route;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

class RestAdministrationTest extends RestFixture {
    private static final String MQSC = V3 + "/admin/action/qmgr/QM1/mqsc";

    @Test
    void aCommandAsTextHasAResponseForEachObjectAndAFailureIsStill200() throws Exception {
        Http.Reply shown = text(rest, "DISPLAY QLOCAL(*) WHERE(DESCR EQ ' ') CURDEPTH");
        assertThat(shown.body().split("\"text\":\\[\"AMQ8409I", -1)).hasSizeGreaterThan(2);
        assertThat(shown.body())
                .contains("QUEUE(OTHER)")
                .endsWith("\"overallCompletionCode\":0,\"overallReasonCode\":0}");
        Http.Reply failed = text(rest, "DISPLAY QLOCAL(ABSENT)");
        assertThat(failed.status()).isEqualTo(200);
        assertThat(failed.body())
                .contains(
                        "\"completionCode\":2,\"reasonCode\":2085",
                        "\"overallCompletionCode\":2,\"overallReasonCode\":3008");
        assertThat(text(rest, "DEFINE QLOCAL(Q)").text("reasonCode")).isEqualTo("4001");
        assertThat(text(rest, "DEFINE").text("reasonCode")).isEqualTo("3008");
    }

    @Test
    void aCommandAsJsonKeepsItsCaseItsTypesAndItsValuesToThemselves() throws Exception {
        String define = "`command`:`define`,`qualifier`:`qlocal`,`name`:`new.q`,`parameters`:{`replace`:`yes`,"
                + "`maxdepth`:7,`descr`:`x') PUT(DISABLED`,`defpsist`:`no`,`noshare`:`yes`,`trigger`:`no`}";
        for (int i = 0; i < 2; i++)
            assertThat(json(define).body()).contains("\"reasonCode\":0,\"message\":[\"AMQ8006I");
        assertThat(
                        json("`command`:`display`,`qualifier`:`qlocal`,`name`:`new*`,`parameters`:{`where`:`maxdepth EQ 7`},`responseParameters`:[`all`]")
                                .body())
                .contains("\"parameters\":{\"queue\":\"new.q\"", "\"maxdepth\":7", "\"descr\":\"x') PUT(DISABLED\"")
                .contains("\"put\":\"ENABLED\"", "\"defpsist\":\"NO\"", "\"share\":\"NO\"");
        assertThat(
                        json("`command`:`set`,`qualifier`:`authrec`,`parameters`:{`profile`:`Q`,`objtype`:`queue`,`group`:`g`,`authadd`:[`get`,`put`]}")
                                .text("overallReasonCode"))
                .isEqualTo("0");
        assertThat(json("`command`:`display`,`qualifier`:`qmgr`").text("qmname"))
                .isEqualTo("QM1");
        assertRefused(json("`command`:`delete`,`qualifier`:`qlocal(Q)`"), 400, 0, "not a keyword");
        assertRefused(json("`command`:`define`,`qualifier`:`qlocal`,`parameter`:{}"), 400, 0, "not expected");
        for (String body : List.of("", "[]", "{", "{} {}", "{\"type\":\"x\"}", "{\"a\":[[]]}", "{\"a\":".repeat(9999)))
            assertRefused(rest.send("POST", MQSC, body), 400, 0, "");
    }

    @Test
    void eachRequestHasOnlyItsOwnUsersAuthority() throws Exception {
        addAnn();
        post(rest, Q, "tea");
        Http ann = rest.as("ann", "sécret");
        assertThat(ann.get(Q).body()).isEqualTo("tea");
        assertRefused(ann.send("DELETE", Q, ""), 403, 2035, "ann");
        assertRefused(ann.send("POST", V3 + "/messaging/qmgr/QM1/topic/t/message", "x"), 403, 2035, "ann");
        assertThat(text(ann, "DELETE QLOCAL(OTHER)").text("reasonCode")).isEqualTo("2035");
        assertRefused(rest.as("ann", "wrong").get(Q), 401, 2035, "wrong user");
        assertThat(http.get(Q).header("WWW-Authenticate")).startsWith("Basic");

        String asAdmin = rest.with("Connection", null).request("GET", V3 + "/admin/qmgr", "");
        assertThat(http.send(asAdmin + ann.request("POST", Q, "x")).body()).contains("running", "HTTP/1.1 403");
        assertThat(http.send(asAdmin + http.request("GET", Q, "")).body()).contains("HTTP/1.1 401");
    }

    @Test
    void aLoginLastsUntilItsLogoutItsTimeOrANewPassword() throws Exception {
        addAnn();
        Http first = logIn();
        Http second = logIn();
        Http third = logIn();
        assertThat(first.get(V3 + "/login").body())
                .isEqualTo("{\"user\":[{\"name\":\"ann\",\"role\":[\"MQWebUser\"]}]}");
        assertThat(first.send("DELETE", V3 + "/login", "").status()).isEqualTo(204);
        assertRefused(first.get(Q), 401, 0, "log in again");
        assertThat(second.get(Q).status()).isEqualTo(204);
        skipped = Duration.ofHours(3);
        assertRefused(second.get(Q), 401, 0, "log in again");
        skipped = Duration.ZERO;
        waybill("other\n", "user", "add", "ann");
        assertRefused(third.get(Q), 401, 2035, "wrong user");
    }

    @Test
    void theDescriptionListsExactlyTheRoutesAndEachIsServed() throws Exception {
        List<String> described = new ArrayList<>();
        try (JsonParser json = new JsonFactory()
                .createParser(
                        ObjectReadContext.empty(), http.get(Rest.DESCRIPTION).body())) {
            for (JsonToken token; (token = json.nextToken()) != null; ) {
                if (token != JsonToken.VALUE_STRING || !"operationId".equals(json.currentName())) continue;
                var method = json.streamReadContext().getParent();
                described.add(method.currentName().toUpperCase(Locale.ROOT) + " "
                        + method.getParent().currentName());
            }
        }
        assertThat(described)
                .containsExactlyInAnyOrderElementsOf(Stream.of(Route.values())
                        .map(route -> route.method + " " + route.template)
                        .toList());
        for (String operation : described) {
            String[] words = operation
                    .replace("{qmgr}", "QM1")
                    .replaceAll("\\{\\w+}", "Q")
                    .split(" ", 2);
            assertThat(rest.send(words[0], V3 + words[1], "").status())
                    .as(operation)
                    .isIn(200, 201, 204, 400);
        }
    }

    private Http logIn() throws IOException {
        Http.Reply reply = http.send("POST", V3 + "/login", "{\"username\":\"ann\",\"password\":\"sécret\"}");
        assertThat(reply.status()).isEqualTo(204);
        return rest.with("Authorization", null)
                .with("Cookie", reply.header("Set-Cookie").split(";", 2)[0]);
    }

    private static Http.Reply text(Http caller, String command) throws IOException {
        return caller.send("POST", MQSC, "{\"type\":\"runCommand\",\"parameters\":{\"command\":\"" + command + "\"}}");
    }

    private Http.Reply json(String members) throws IOException {
        return rest.send("POST", MQSC, ("{`type`:`runCommandJSON`," + members + "}").replace('`', '"'));
    }
}
