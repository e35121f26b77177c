package dev.waybill.tests.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.client.QueueManager;
import dev.waybill.protocol.BranchId;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Mqi;
import javax.transaction.xa.XAResource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ObjectsTest extends CliFixture {
    @Test
    void aliasesModelsTopicsSubscriptionsAndChannelsAreDefinedShownAndDeleted() {
        String script = """
            def qalias(o.alias) target(%1$s)
            def qmodel(o.model) deftype(permdyn) bothresh(3)
            def topic(o.prices) topicstr('shop/prices')
            def sub('My prices') topicobj(o.prices) topicstr('#') dest(%1$s)
            def qalias(o.publish) target(o.prices) targtype(topic)
            def chl(o.svrconn) chltype(svrconn) sharecnv(1)
            dis q(o.*) target deftype
            dis q(o.*) type(qm) where(bothresh gt 0)
            dis sub('My*') topicstr dest
            dis chl(o.*) sharecnv
            """.formatted(queue);

        Result defined = run(script, "mqsc", "-e");
        run("tea\n", "put", "O.PUBLISH");

        assertThat(defined.exit()).as(defined.out()).isZero();
        assertThat(defined.out())
                .containsSubsequence(
                        "QUEUE(O.ALIAS)",
                        "TYPE(QALIAS)",
                        "TARGET(" + queue,
                        "QUEUE(O.MODEL)",
                        "DEFTYPE(PERMDYN)",
                        "QUEUE(O.PUBLISH)",
                        "BOTHRESH(3)",
                        "SUB(My prices)",
                        "TOPICSTR(shop/prices/#)",
                        "CHLTYPE(SVRCONN)",
                        "SHARECNV(1)");
        assertThat(run("", "get", "O.ALIAS").out()).isEqualTo("tea\n");
        assertThat(run(
                                "delete sub('My prices');delete qa(o.alias);delete qm(o.model);delete topic(o.prices);delete chl(o.svrconn)",
                                "mqsc")
                        .exit())
                .isZero();
        assertThat(run("dis q(o.*)", "mqsc").out()).containsOnlyOnce("QUEUE(");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "def qalias(%s) replace | already defined as a QLOCAL",
                "def topic(t) | needs a TOPICSTR",
                "def sub(s) topicstr('t') | DESTCLAS(MANAGED)",
                "def sub(s) topicobj(none) dest(%s) | no topic NONE",
                "def sub(s) topicstr('t') dest(%s) selector('a =') | 2459",
                "def chl(c) | CHLTYPE(SVRCONN)",
                "alter ql(%s) boqname('a b') | names use",
                "alter ql(%s) deftype(tempdyn) | displayed but not set",
                "clear topicstr('none') cltrtype(retained) | no retained publication",
                "delete ql(system.pending.data.queue) | queue manager's own"
            })
    void aRefusalNamesItsCause(String command, String cause) {
        Result result = run(command.formatted(queue), "mqsc", "-e");

        assertThat(result.exit()).isEqualTo(10);
        assertThat(result.out()).contains(cause);
    }

    @Test
    void anOperatorListsAPreparedBranchAndEndsIt() throws Exception {
        BranchId xid = BranchId.parse("7:cafe:01");
        try (QueueManager app = QueueManager.connect(url())) {
            XAResource resource = app.xaResource();
            resource.start(xid, XAResource.TMNOFLAGS);
            app.put1(queue, Message.ofText("in doubt"), Mqi.MQPMO_SYNCPOINT);
            resource.end(xid, XAResource.TMSUCCESS);
            resource.prepare(xid);
        }

        assertThat(run("", "xa").out()).isEqualTo("7:cafe:01 PREPARED\n");
        assertThat(run("", "xa", "--commit", "7:CAFE:01", "--json").out())
                .isEqualTo("{\"xid\":\"7:cafe:01\",\"state\":\"FORCED_COMMIT\"}\n");
        assertThat(run("", "get", queue).out()).isEqualTo("in doubt\n");
        assertThat(run("", "xa", "--forget", "7:cafe:01")).isEqualTo(new Result(0, "", ""));
        assertThat(run("", "xa", "--backout", "7:cafe:01").err()).contains("no branch 7:cafe:01");
        assertThat(run("", "xa", "--backout", "cafe").exit()).isEqualTo(2);
    }
}
