package dev.waybill.admin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.engine.Caller;
import dev.waybill.engine.ObjectType;
import dev.waybill.engine.OwnClient;
import dev.waybill.engine.Party;
import dev.waybill.engine.SystemObjects;
import dev.waybill.protocol.AnswerWriter;
import dev.waybill.protocol.CommandResult;
import dev.waybill.protocol.CommandResult.Status;
import dev.waybill.protocol.Encoder;
import dev.waybill.protocol.Field;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Mqi;
import dev.waybill.protocol.Opened;
import dev.waybill.protocol.Operation;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Persistence;
import dev.waybill.protocol.Reason;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CommandServerTest {
    private final Rig rig = new Rig();

    @Test
    void aDisplayHasRunmqscsLayout() {
        run("def ql(queue1), descr('It''s long enough to need a whole line') noshare maxdepth ( 5 )");
        rig.put("QUEUE1", 2);

        assertThat(run("dis ql(queue1) share maxdepth descr curdepth").text()).isEqualTo("""
                AMQ8409I: Display Queue details.
                   QUEUE(QUEUE1)                           TYPE(QLOCAL)
                   CURDEPTH(2)
                   DESCR(It's long enough to need a whole line)
                   MAXDEPTH(5)                             NOSHARE""");
        assertThat(run("dis q(queue1) curdepth share").json())
                .endsWith("\"objects\":[{\"QUEUE\":\"QUEUE1\",\"TYPE\":\"QLOCAL\",\"CURDEPTH\":2,\"SHARE\":false}]}");
    }

    @Test
    void defineFillsGapsFromLikeOrElseTheDefaultQueue() {
        run("DEFINE QLOCAL(MODEL) DEFPRTY(3)");
        run("DEFINE QLOCAL(SYSTEM.DEFAULT.LOCAL.QUEUE) REPLACE MAXDEPTH(7)");
        run("DEFINE QLOCAL(A)");
        run("DEFINE QLOCAL(B) LIKE(MODEL) PUT(DISABLED)");

        assertThat(run("DIS QL(A)").text()).contains("MAXDEPTH(7)", "DEFPRTY(0)", "DESCR( )");
        assertThat(run("DIS QL(B)").text()).contains("MAXDEPTH(999999999)", "DEFPRTY(3)", "PUT(DISABLED)");
        assertThat(run("DEF QL(C) LIKE(MODLE)").text()).contains("AMQ8147E", "did you mean MODEL?");
    }

    @Test
    void alterKeepsWhatItDoesNotNameAndReplaceResetsIt() {
        run("DEF QL(A) MAXDEPTH(7)");
        assertThat(run("ALTER QL(A) DEFPRTY(2)").text()).startsWith("AMQ8008I");
        assertThat(run("DEF QL(A) NOREPLACE").text()).startsWith("AMQ8150E");
        assertThat(run("DIS QL(A)").text()).contains("MAXDEPTH(7)", "DEFPRTY(2)");

        run("DEF QL(A) REPLACE DEFPRTY(1)");

        assertThat(run("DIS QL(A)").text()).contains("MAXDEPTH(999999999)", "DEFPRTY(1)");
    }

    @Test
    void theQueueManagerIsAlteredAndDisplayed() {
        assertThat(run("alter qmgr maxumsgs(50)").text()).startsWith("AMQ8005I");
        assertThat(run("display qmgr").text()).contains("AMQ8408I", "QMNAME(QM1)", "MAXUMSGS(50)");
    }

    @Test
    void onlyQuotesKeepANamesCase() {
        run("DEF QL('orders')");

        assertThat(run("DIS QL('orders')").status()).isEqualTo(Status.PROCESSED);
        assertThat(run("CLEAR QL(orders)").text())
                .contains("no queue ORDERS on QM1 (did you mean orders?); quotes keep");
    }

    @Test
    void deleteNeedsPurgeOrAClear() {
        for (String name : List.of("A", "B")) {
            run("DEF QL(" + name + ")");
            rig.put(name, 1);
        }

        assertThat(run("DELETE QL(A)").text()).contains("AMQ8143E", "2055");
        assertThat(run("DELETE QL(A) PURGE").text()).startsWith("AMQ8007I");
        assertThat(run("CLEAR QL(B)").text()).startsWith("AMQ8022I");
        assertThat(run("DELETE QL(B)").text()).startsWith("AMQ8007I");
        assertThat(run("DIS QL(A*)").status()).isEqualTo(Status.FAILED);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            DIS Q(*) TYPE(QLOCAL)               | A.1 A.2 B
            DIS QL(A.*)                         | A.1 A.2
            DIS QL(*) WHERE(CURDEPTH GT 9)      | A.2
            DIS QS(*) WHERE(CURDEPTH LE 9)      | A.1 B
            DIS QS(A*) WHERE(UNCOM EQ NO)       | A.1 A.2
            DIS QL(*) WHERE(MAXDEPTH LT 100)    | B
            DIS QL(*) WHERE(SHARE EQ NO)        | B
            DIS QL(*) WHERE(DESCR LK 'pay*')    | A.1
            DIS QL(*) WHERE(DESCR NL 'pay*')    | A.2 B
            DIS QL(*) WHERE(DESCR EQ ' ')       | A.2 B
            """)
    void genericNamesAndFiltersPickQueues(String command, String expected) {
        run("DEF QL(A.1) DESCR('payments')");
        run("DEF QL(A.2)");
        run("DEF QL(B) NOSHARE MAXDEPTH(20)");
        rig.put("A.1", 9);
        rig.put("A.2", 10);

        assertThat(run(command)
                        .text()
                        .lines()
                        .filter(line -> line.startsWith("   QUEUE(") && !line.contains("SYSTEM."))
                        .map(line -> line.substring(9, line.indexOf(')'))))
                .containsExactly(expected.split(" "));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            DEFNE QL(A)                      |  1, DEFNE     | did you mean DEFINE?
            DEFINE                           |  7:           | needs a type of object
            DEFINE QLOCL(A)                  |  8, QLOCL     | did you mean QLOCAL?
            DELETE QMGR                      |  8, QMGR      | not a type of object for DELETE
            DEF QL                           |  5, QL        | needs a value in brackets
            DEF QL(A-B)                      |  8, A-B       | has '-' at position 2
            DEF QL(A MAXDEPTH(1)             |  7, QL        | bracket after QL is not closed
            DEF QL(A) MAXDEPT(1)             | 11, MAXDEPT   | did you mean MAXDEPTH?
            DEF QL(A) MAXDEPTH(5,000)        | 22, 000       | takes one value
            DEF QL(A) DEFPRTY(10)            | 19, 10        | from 0 to 9
            DEF QL(A) PUT(ENABLE)            | 15, ENABLE    | did you mean ENABLED?
            DEF QL(A) SHARE NOSHARE          | 17, NOSHARE   | contradicts SHARE
            DEF QL(A) SHARE(YES)             | 11, SHARE     | takes no value
            DEF QL(A) DEFPRTY(1) DEFPRTY(2)  | 22, DEFPRTY   | given twice
            DEF QL(A) CURDEPTH(1)            | 11, CURDEPTH  | displayed but not set
            DEF QL(A) DESCR('open)           | 17, '         | quote is not closed
            DEF QL(A) DESCR("text")          | 17, "text"    | plain apostrophe
            DIS QL(*A)                       |  8, *A        | only at the end
            DIS QL(*) WHERE(CURDEPTH > 0)    | 26, >         | use one of EQ, NE
            DIS QL(*) WHERE(CURDEPTH GT X)   | 29, X         | with a number
            """)
    void aMistakeGivesItsPositionWordAndCause(String command, String where, String cause) {
        CommandResult result = run(command);

        assertThat(result.status()).isEqualTo(Status.SYNTAX_ERROR);
        assertThat(result.text()).contains("AMQ8405I", "At position " + where, cause);
        assertThat(rig.agents.objects.findQueue("A")).isNull();
    }

    @Test
    void commandsWaitTheirTurnHoweverManyThereAre() {
        List<String> answers = new ArrayList<>();
        Consumer<CommandResult> answer = result -> answers.add(result.text().substring(0, 8));
        rig.server.run(Rig.ADMIN, "DEF QL(A)", answer);
        for (int i = 0; i < 20_000; i++) rig.server.run(Rig.ADMIN, "DEF QL(A)", answer);
        assertThat(answers).isEmpty();

        rig.settle();

        assertThat(answers.remove(0)).isEqualTo("AMQ8006I");
        assertThat(answers).hasSize(20_000).containsOnly("AMQ8150E");
    }

    @Test
    void whatCannotBeHonouredIsRefusedAndWhatHasNoEffectIsKept() {
        assertThat(run("DEF CHL(C) CHLTYPE(SVRCONN) SCYEXIT('check(Main)')").text())
                .contains("2298", "SCYEXIT(check(Main)) is refused", "Exits are not run");
        assertThat(run("DEF AUTHINFO(P) AUTHTYPE(IDPWOS) AUTHENMD(PAM)").text()).contains("AUTHENMD(PAM) is refused");
        rig.apply("DEF CHL(C) CHLTYPE(SVRCONN) SCYEXIT(' ')\nDEF QL(A) STGCLASS(FAST)");
        assertThat(run("DIS QL(A) STGCLASS").text()).contains("STGCLASS(FAST)");
    }

    @Test
    void eachTypeOfChannelHasItsOwnAttributesAndAClientsMayShareAName() {
        rig.apply(
                "DEF CHL(C) CHLTYPE(SVRCONN)\nDEF CHL(C) CHLTYPE(CLNTCONN) CONNAME('h(1414)')\nDEF CHL(S) CHLTYPE(SDR) CONNAME(H) XMITQ(X)");
        assertThat(run("DIS CHL(C)").text())
                .contains("CHLTYPE(SVRCONN)", "CHLTYPE(CLNTCONN)", "CONNAME(h(1414))")
                .doesNotContain("BATCHSZ");
        assertThat(run("DIS CHL(*) TYPE(SDR) BATCHSZ").text())
                .contains("CHANNEL(S)", "BATCHSZ(50)")
                .doesNotContain("CHANNEL(C)");
        assertThat(run("ALTER CHL(C) CHLTYPE(SVRCONN) BATCHSZ(1)").text()).contains("BATCHSZ is not a parameter");
        assertThat(run("DEF CHL(C) CHLTYPE(RCVR) REPLACE").text()).contains("CHLTYPE(SVRCONN), which cannot change");
        rig.apply("RESET CHL(S) SEQNUM(7)\nDELETE CHL(C) CHLTABLE(CLNTTBL)");
        assertThat(run("DIS CHL(S) RESETSEQ").text()).contains("RESETSEQ(7)");
        assertThat(run("DIS CHL(C)").text()).doesNotContain("CLNTCONN");
    }

    @Test
    void aSecretIsNeverShownAndSurvivesAReplace() {
        String define = "DEFINE AUTHINFO(L) AUTHTYPE(IDPWLDAP) REPLACE";
        rig.apply("ALTER QMGR CMDEV(ENABLED)\n" + define + " ldappwd ( 'open ''se)same' )\n" + define);
        assertThat(rig.agents.objects.find(ObjectType.AUTHINFO, "L").get("LDAPPWD"))
                .isEqualTo("open 'se)same");
        List<String> shown = new ArrayList<>(rig.audit);
        for (String command : List.of(
                "DIS AUTHINFO(L)",
                "DUMP QMGR",
                "DIS AUTHINFO(L) WHERE(LDAPPWD LK 'o*')",
                define + " LDAPPWD(open same)",
                define + " LDAPPWD('open)'same')"))
            shown.add(run(command).text() + run(command).json());
        for (Message event : rig.drain("SYSTEM.ADMIN.COMMAND.EVENT"))
            shown.add(event.properties().toString());
        shown.addAll(MqscScript.commandsOf(define + " LDAPPWD('open +\n same')")
                .get(0)
                .shown());
        assertThat(String.join("\n", shown))
                .contains("LDAPPWD(********)")
                .doesNotContainIgnoringCase("same")
                .doesNotContainIgnoringCase("open ");
    }

    @Test
    void moveKeepsOrderAndIdsAndNeedsAddForATargetWithMessages() {
        rig.apply("DEF QL(A)\nDEF QL(B)\nDEF QL(SMALL) MAXDEPTH(150)");
        rig.put("A", 250);
        rig.put("B", 1);
        assertThat(run("MOVE QL(A) TOQLOCAL(B)").text()).contains("AMQ8143E", "TYPE(ADD)");
        assertThat(run("MOVE QL(A) TOQLOCAL(SMALL)").text()).contains("2053");
        rig.apply("MOVE QL(A) TOQLOCAL(B) TYPE(ADD)");
        List<Message> all = rig.drain("SMALL");
        all.addAll(rig.drain("B").subList(1, 251 - all.size()));
        assertThat(all)
                .extracting(Message::text)
                .isEqualTo(IntStream.range(0, 250).mapToObj(i -> "message " + i).toList());
    }

    @Test
    void statusShowsHandlesConnectionsSubscriptionsAndTopics() {
        rig.apply(
                "DEF QL(A)\nDEF QA(B) TARGET(A)\nDEF TOPIC(T) TOPICSTR('p') PUB(DISABLED)\nDEF SUB(S) TOPICSTR('p/q') DEST(A)");
        List<String> ended = new ArrayList<>();
        OwnClient client = new OwnClient(rig.agents, Rig.user("ann", "mqm"), () -> ended.add("ann"));
        client.open(1, "B", Mqi.MQOO_INPUT_EXCLUSIVE);
        rig.put("A", 2);
        assertThat(run("DIS QS(A) TYPE(HANDLE)").text())
                .contains("INPUT(EXCL)", "USERID(ann)", "OBJNAME(B)", "OUTPUT(NO)");
        assertThat(run("DIS SBSTATUS(*)").text()).contains("SUB(S)", "TOPICSTR(p/q)");
        assertThat(run("DIS TPSTATUS('p/+')").text()).contains("TOPICSTR(p/q)", "PUB(DISABLED)", "SUBCOUNT(1)");
        assertThat(run("DIS QMSTATUS").text()).contains("CONNS(1)", "CMDSERV(STOPPED)");
        assertThat(run("RESET QSTATS(A)").text()).contains("MSGSIN(2)", "HIQDEPTH(2)");
        assertThat(run("RESET QSTATS(A)").text()).contains("MSGSIN(0)");
        String shown = run("DIS CONN(*) WHERE(USERID EQ 'ann')").text();
        rig.apply("STOP " + shown.substring(shown.indexOf("CONN("), shown.indexOf(')') + 1));
        assertThat(ended).containsExactly("ann");
        assertThat(run("DIS QS(A) IPPROCS").text()).contains("IPPROCS(0)");
    }

    @Test
    void aListenerIsStartedOnceAndDeletedOnlyWhenStopped() {
        rig.apply("DEF LSTR(L) TRPTYPE(TCP) PORT(1)\nSTART LISTENER(L)\nSTART LISTENER(L) IGNSTATE(YES)");
        assertThat(run("START LISTENER(L)").text()).startsWith("AMQ8730W");
        assertThat(run("DIS LSSTATUS(*)").text()).contains("LISTENER(L)", "STATUS(RUNNING)");
        assertThat(run("DELETE LISTENER(L)").text()).startsWith("AMQ8148E");
        rig.apply("STOP LISTENER(L)");
        assertThat(run("STOP LISTENER(L)").text()).startsWith("AMQ8731W");
        assertThat(run("DELETE LISTENER(L)").text()).startsWith("AMQ8628I");
    }

    @Test
    void theCommandQueueRunsMqscWithItsSendersAuthority() {
        rig.apply(
                "DEF QL(REPLIES)\nSET AUTHREC PROFILE(REPLIES) OBJTYPE(QUEUE) PRINCIPAL('ann') AUTHADD(PUT,DSP)\nSTART CMDSERV");
        Message request = rig.agents
                .newMessage()
                .set(Field.USER_IDENTIFIER, "ann")
                .set(Field.REPLY_TO_Q, "REPLIES")
                .text("DIS QL(REPLIES) CURDEPTH\nDEF QL(MINE)")
                .build();
        rig.put(SystemObjects.COMMAND_QUEUE, request);
        assertThat(rig.drain("REPLIES")).singleElement().satisfies(reply -> {
            assertThat(reply.text()).contains("CURDEPTH(0)", "AMQ8135E");
            assertThat(reply.correlId()).isEqualTo(request.msgId());
            assertThat(reply.property("FAILED")).isEqualTo(1);
        });
        rig.apply("STOP CMDSERV");
        rig.put(SystemObjects.COMMAND_QUEUE, request);
        assertThat(rig.drain("REPLIES")).isEmpty();
    }

    @Test
    void changesAndRefusalsMakeEvents() {
        rig.apply("ALTER QMGR CONFIGEV(ENABLED) AUTHOREV(ENABLED)\nDEF QL(A)\nALTER QL(A) PUT(DISABLED)\nDELETE QL(A)");
        rig.run(Rig.user("ann"), "DEF QL(A)");
        assertThat(rig.drain("SYSTEM.ADMIN.CONFIG.EVENT"))
                .filteredOn(event -> "A".equals(event.property("OBJNAME")))
                .extracting(event -> event.property("REASON"))
                .containsExactly(2367, 2368, 2369);
        assertThat(rig.drain("SYSTEM.ADMIN.QMGR.EVENT"))
                .extracting(event -> event.property("USERID"))
                .containsExactly("ann");
    }

    @Test
    void aDumpRebuildsObjectsThatDifferFromAChangedDefault() {
        rig.apply("""
      DEF QL(BEFORE) DESCR('it''s; here') NOSHARE
      ALTER QL(SYSTEM.DEFAULT.LOCAL.QUEUE) MAXDEPTH(9)
      DEF QL(AFTER)
      DEF TOPIC(T) TOPICSTR('a')
      DEF SUB('my sub') TOPICOBJ(T) TOPICSTR('b') DESTCLAS(MANAGED)
      DEF NL(N) NAMES(A, 'b')
      SET CHLAUTH('*') TYPE(BLOCKUSER) USERLIST('*MQADMIN', 'x')
      SET AUTHREC PROFILE('A.**') OBJTYPE(QUEUE) GROUP('o''s') AUTHADD(PUT)""");
        Rig copy = new Rig();
        copy.apply(run("DUMP QMGR").text());
        assertThat(copy.run("DUMP QMGR").text()).isEqualTo(run("DUMP QMGR").text());
        for (String display : List.of(
                "DIS QL(BEFORE)", "DIS QL(AFTER)", "DIS SUB(*) TOPICSTR", "DIS NL(N)", "DIS CHLAUTH(*)", "DIS AUTHREC"))
            assertThat(copy.run(display)).isEqualTo(run(display));
    }

    @Test
    void completionOffersVerbsObjectsKeywordsAndValues() {
        assertThat(Completion.after("")).contains("DEFINE");
        assertThat(Completion.after("clear ")).containsExactly("QLOCAL(", "TOPICSTR(");
        assertThat(Completion.after("def ql(a) maxdepth(1) "))
                .contains("NOSHARE", "DEFPSIST(")
                .doesNotContain("MAXDEPTH(", "CURDEPTH(");
        assertThat(Completion.after("def ql(a) qsgdisp(")).containsExactly("QMGR", "SHARED");
    }

    @Test
    void aMoveThatIsRefusedPartWayLeavesTheRestAsTheyWere() {
        rig.apply("DEF QL(FROM) BOTHRESH(1)\nDEF QL(TO) MAXDEPTH(2)");
        rig.put("FROM", 4);
        assertThat(rig.run("MOVE QL(FROM) TOQLOCAL(TO)").text()).contains("2053");
        assertThat(rig.drain("TO")).extracting(Message::text).containsExactly("message 0", "message 1");
        assertThat(rig.drain("FROM")).extracting(Message::text).containsExactly("message 2", "message 3");
    }

    @Test
    void theCommandQueueCutsALongReplyAndMayPutItOnATemporaryQueue() {
        rig.apply("START CMDSERV\nDEF QM(MODEL) DEFTYPE(TEMPDYN)");
        OwnClient asker = new OwnClient(rig.agents, Rig.ADMIN, () -> {});
        rig.call(
                asker,
                (verbs, call) ->
                        verbs.operate(call, 1, new Operation.OpenModel("MODEL", "MINE", Mqi.MQOO_INPUT_SHARED, "")));
        rig.put(
                SystemObjects.COMMAND_QUEUE,
                rig.agents
                        .newMessage()
                        .set(Field.USER_IDENTIFIER, "admin")
                        .set(Field.REPLY_TO_Q, "MINE")
                        .persistence(Persistence.PERSISTENT)
                        .text("DIS QL(*) ALL\n".repeat(400) + "DEF QL(LAST)")
                        .build());
        assertThat(rig.drain("MINE"))
                .singleElement()
                .satisfies(reply -> assertThat(reply.text()).endsWith("is left out."));
        rig.apply("DIS QL(LAST)");
    }

    @Test
    void aDisplayMayAskForAGroupOfAttributes() {
        rig.apply("DEF QL(A)\nDEF SUB(S) TOPICSTR('a') DEST(A)\nDIS QS(A) MONITOR\nDIS SUB(S) SUMMARY");
        assertThat(rig.run("DIS QMGR EVENT").text()).contains("PERFMEV(");
    }

    @Test
    void aListOfUsersHasALimit() {
        assertThat(rig.run("DELETE AUTHREC OBJTYPE(QMGR) IGNSTATE(YES) PRINCIPAL(" + "A,".repeat(16_000) + ")")
                        .text())
                .contains("at most 256 values");
    }

    private CommandResult run(String mqsc) {
        return rig.run(mqsc);
    }

    @Test
    void theOldestMessageIsFoundAtAnyPriorityAndTopicsShowTheirSubscriptions() {
        rig.apply("DEF QL(A)\nDEF SUB(S) TOPICSTR('p/q') DEST(A)");
        rig.put("A", 1);
        rig.pass(7000);
        rig.put("A", rig.agents.newMessage().priority(9).text("urgent").build());
        assertThat(run("DIS QS(*) WHERE(MSGAGE GT 5)").text())
                .contains("QUEUE(A)", "MSGAGE(7)")
                .doesNotContain("SYSTEM");
        assertThat(run("DIS TPSTATUS('p/#') TYPE(SUB)").text()).contains("SUB(S)", "TOPICSTR(p/q)");
        assertThat(run("DIS PUBSUB").text()).contains("STATUS(ACTIVE)", "SUBCOUNT(1)");
        assertThat(run("DIS QMGR VERSION QSGNAME").text()).contains("VERSION(09030000)", "QSGNAME( )");
    }

    @Test
    void aUnitOfWorkIsLongAfterTenSecondsEvenWhileItIsOpen() {
        rig.apply("DEF QL(A)");
        OwnClient deaf = new OwnClient(rig.agents, Rig.ADMIN, () -> {});
        Party app = rig.server.accounting.connect(Rig.user("ann", "mqm")).begin(-1, 0, deaf);
        app.put1(1, "A", Mqi.MQPMO_SYNCPOINT, Message.ofText("x"));
        rig.pass(10_000);
        assertThat(run("DIS ADVICE(*)").status()).isEqualTo(Status.FAILED);
        rig.pass(1);
        assertThat(run("DIS ADVICE(*)").text()).contains("RULE(long-unit-of-work)", "QUEUE(A)");
        app.commit(2);
        assertThat(run("DIS ADVICE('test')").text()).contains("EVIDENCE(1 of its units");
    }

    @Test
    void accountingStaysBoundedHoweverManyNamesComeAndGo() {
        for (int i = 0; i < 5000; i++)
            rig.server
                    .accounting
                    .connect(new Caller("ann", Set.of(), "app" + i, "C", ""))
                    .end();
        assertThat(rig.server.accounting.byApplication(true)).hasSize(2 * 257);
        assertThat(run("DIS ACCOUNT('(others)') COUNT").text()).contains("COUNT(4744)");
    }

    @Test
    void anOpenOfAModelThatIsRepeatedAfterALostAnswerFindsItsOwnQueue() {
        rig.apply("DEFINE QMODEL(M) DEFTYPE(PERMDYN)");
        List<Reason> reasons = new ArrayList<>();
        for (long[] idAndEpoch : new long[][] {{7, 0}, {7, 1}, {8, 0}}) {
            Encoder heard = new Encoder(64);
            Party party =
                    rig.agents.begin(Rig.ADMIN, idAndEpoch[0], (int) idAndEpoch[1], new AnswerWriter(() -> heard, 0) {
                        @Override
                        public void opened(int call, Opened opened) {
                            reasons.add(Reason.NONE);
                        }

                        @Override
                        public void done(int call, Outcome outcome) {
                            reasons.add(outcome.reason());
                        }
                    });
            party.operate(1, 1, new Operation.OpenModel("M", "MADE", Mqi.MQOO_OUTPUT, ""));
            rig.settle();
        }
        assertThat(reasons).containsExactly(Reason.NONE, Reason.NONE, Reason.OBJECT_ALREADY_EXISTS);
    }
}
