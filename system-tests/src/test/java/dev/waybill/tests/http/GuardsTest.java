package dev.waybill.tests.http;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.admin.Json;
import dev.waybill.protocol.Message;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class GuardsTest extends HttpFixture {
    @Test
    void everyCallNeedsBothTheCookieAndItsCsrfToken() throws Exception {
        Http session = signIn("admin", token);
        String anothers = signIn("admin", token).headers().get("X-Waybill-CSRF");

        for (String call : List.of(
                "session", "mqsc", "queues", "applications", "browse", "message", "put", "move", "retry", "discard")) {
            String path = call + "?queue=Q";
            assertThat(session.with("Cookie", null).call(path).status()).isEqualTo(401);
            assertThat(session.with("X-Waybill-CSRF", null).call(path).status()).isEqualTo(403);
            assertThat(session.with("X-Waybill-CSRF", anothers).call(path).status())
                    .isEqualTo(403);
            assertThat(session.get("/console/api/" + path).status()).isEqualTo(405);
        }
        assertThat(browse("Q")).isEmpty();
        assertThat(session.call("put?queue=Q", "tea").status()).isEqualTo(200);
    }

    @Test
    void anotherSitesHostOrOriginIsRefused() throws Exception {
        Http session = signIn("admin", token);

        for (String host : List.of("evil.example", "127.0.0.1.evil.example:80", "")) {
            assertThat(session.with("Host", host).call("queues").status()).isEqualTo(403);
            assertThat(http.with("Host", host).get("/console/").body()).contains("--http-host");
        }
        for (String host : List.of("localhost:1", "[::1]:1", "MQ.example.com"))
            assertThat(session.with("Host", host).call("queues").status()).isEqualTo(200);
        for (String origin : List.of("http://evil.example", "null", "http://127.0.0.1:1")) {
            assertThat(session.with("Origin", origin).call("queues").status()).isEqualTo(403);
            assertThat(http.as("admin", token)
                            .with("Origin", origin)
                            .call("ticket")
                            .status())
                    .isEqualTo(403);
        }
        assertThat(session.with("Origin", "http://127.0.0.1:" + http.port())
                        .call("queues")
                        .status())
                .isEqualTo(200);
    }

    @Test
    void aUserHasOnlyItsOwnAuthorityAndRefusalsAreAudited() throws Exception {
        addAnn();
        put("Q", Message.ofText("tea"));
        assertThat(http.as("ann", "wrong").call("sign-in").status()).isEqualTo(401);
        Http ann = signIn("ann", "sécret");

        assertThat(ann.call("queues").body()).contains("\"Q\"").doesNotContain("OTHER", "SYSTEM");
        assertThat(ann.call("browse?queue=Q").body()).contains("tea");
        for (String call : List.of(
                "browse?queue=OTHER",
                "put?queue=Q",
                "discard?queue=Q&count=1",
                "move?queue=Q&target=OTHER&count=1",
                "applications"))
            assertThat(ann.call(call).text("error")).as(call).startsWith("2035");
        assertThat(ann.call("mqsc", "CLEAR QLOCAL(Q)").body()).contains("2035");
        assertThat(http.as("ann", "sécret").get("/metrics").status()).isEqualTo(403);
        assertThat(textsOn("Q")).containsExactly("tea");

        mqsc("SET CHLAUTH(SYSTEM.DEF.SVRCONN) TYPE(BLOCKUSER) USERLIST('ann')");
        assertThat(http.as("ann", "sécret").call("sign-in").status()).isEqualTo(401);
        stopQueueManager();
        assertThat(Files.readAllLines(folder.resolve("data/audit.log")))
                .anySatisfy(line -> assertThat(line).contains("waybill console", "127.0.0.1", "the password is wrong"))
                .anySatisfy(line -> assertThat(line).contains("waybill console", "PUT on queue Q"));
    }

    @Test
    void aTicketWorksOnceAndOnlyForAWhile() throws Exception {
        String link = waybill("", "console", "--print");
        assertThat(link)
                .startsWith("http://127.0.0.1:" + http.port() + "/console/#ticket=")
                .doesNotContain(token);
        String ticket = link.substring(link.indexOf('=') + 1);
        Http holder = http.with("X-Waybill-CSRF", ticket);
        assertThat(holder.with("Cookie", "waybill-" + http.port() + "=" + ticket)
                        .call("queues")
                        .status())
                .isEqualTo(401);

        Http.Reply redeemed = holder.call("redeem");

        assertThat(redeemed.head()).contains("HTTPOnly", "SameSite=Strict");
        Http session = http.inSession(redeemed);
        assertThat(session.call("session").text("user")).isEqualTo("admin");
        assertThat(holder.call("redeem").status()).isEqualTo(401);
        String cookie = session.headers().get("Cookie");
        assertThat(http.with("X-Waybill-CSRF", cookie.substring(cookie.indexOf('=') + 1))
                        .call("redeem")
                        .status())
                .isEqualTo(401);
        String late = http.as("admin", token).call("ticket").text("ticket");
        skipped = Duration.ofSeconds(121);
        assertThat(http.with("X-Waybill-CSRF", late).call("redeem").status()).isEqualTo(401);
    }

    @Test
    void aSessionEndsBySigningOutByStopConnOrWhenIdle() throws Exception {
        String display = "DISPLAY CONN(*) WHERE(APPLTAG EQ 'waybill console') ALL";
        Http stopped = signIn("admin", token);
        stopped.call("queues");
        var shown = Json.objects(admin.command(display).json()).get(0);
        assertThat(shown).containsEntry("CONNAME", "127.0.0.1").containsEntry("USERID", "admin");
        mqsc("STOP CONN(" + shown.get("CONN") + ")");
        assertThat(stopped.call("queues").status()).isEqualTo(401);

        Http leaving = signIn("admin", token);
        assertThat(leaving.call("sign-out").status()).isEqualTo(200);
        assertThat(leaving.call("queues").status()).isEqualTo(401);

        Http idle = signIn("admin", token);
        skipped = Duration.ofMinutes(29);
        assertThat(idle.call("queues").status()).isEqualTo(200);
        skipped = Duration.ofMinutes(60);
        assertThat(idle.call("queues").status()).isEqualTo(401);
        assertThat(admin.command("DISPLAY CHSTATUS(*) ALL").text()).doesNotContain("waybill console");
    }

    @Test
    void onlyTheConsolesFilesAreServedAndUnderAStrictPolicy() throws Exception {
        assertThat(http.get("/").head()).contains("Location: /console/");
        assertThat(http.get("/console/").head())
                .contains("default-src 'none'", "script-src 'self';", "frame-ancestors 'none'", "nosniff")
                .doesNotContain("unsafe");
        assertThat(http.get("/console/uPlot.iife.min.js").body()).contains("uPlot");
        for (String path :
                List.of("Console.class", "../HttpDoor.class", "pages/../main.js", "%2e%2e/x.js", "absent.js"))
            assertThat(http.get("/console/" + path).status()).as(path).isEqualTo(404);
    }

    @Test
    void badRequestsAreRefusedAndTheNextIsServed() throws Exception {
        Http session = signIn("admin", token);
        String put = session.head("POST", "/console/api/put?queue=Q");

        assertThat(http.send("nonsense\r\n\r\n").status()).isEqualTo(400);
        assertThat(http.get("/" + "x".repeat(20_000)).text("error")).contains("16 KiB");
        assertThat(session.send(put + "Content-Length: 5000000000\r\n\r\n").status())
                .isEqualTo(413);
        assertThat(session.send(put + "Transfer-Encoding: chunked\r\n\r\n1\r\nx\r\nzz\r\n")
                        .status())
                .isEqualTo(400);
        assertThat(session.send(session.head("POST", "/console/api/mqsc")
                                + "Transfer-Encoding: chunked\r\n\r\n50000\r\n" + "x".repeat(0x50000))
                        .status())
                .isEqualTo(413);
        for (String call : List.of(
                "put",
                "put?queue=%zz",
                "put?queue=Q&priority=10",
                "put?queue=Q&property=k",
                "browse?queue=Q&selector=a%20%3D",
                "message?queue=Q&key=x",
                "discard?queue=Q"))
            assertThat(session.call(call).status()).as(call).isEqualTo(400);
        assertThat(session.call("put?queue=OTHRE").text("error")).contains("2085", "did you mean OTHER");
        assertThat(http.with("Authorization", "Basic !").get("/metrics").status())
                .isEqualTo(401);
        assertThat(browse("Q")).isEmpty();
    }

    @Test
    void requestsOnOneSocketAreAnsweredInOrder() throws Exception {
        Http session = signIn("admin", token);
        String put = session.with("Connection", null).head("POST", "/console/api/put?queue=Q");

        Http.Reply all = session.send(put + "Content-Length: 3\r\n\r\none"
                + put + "Expect: 100-continue\r\nTransfer-Encoding: chunked\r\n\r\n1\r\nt\r\n2\r\nwo\r\n0\r\n\r\n"
                + session.head("POST", "/console/api/browse?queue=Q") + "\r\n");

        assertThat(all.body()).containsSubsequence("msgId", "100 Continue", "msgId", "\"one\"", "\"two\"");
    }
}
