package dev.waybill.admin;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.engine.Caller;
import dev.waybill.engine.OwnClient;
import dev.waybill.protocol.CommandResult;
import dev.waybill.protocol.Field;
import dev.waybill.protocol.GetOptions;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Mqi;
import dev.waybill.protocol.Operation;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import dev.waybill.protocol.Topic;
import dev.waybill.protocol.Verbs;
import java.util.List;
import java.util.function.ObjIntConsumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class AuthorityTest {
    private static final Caller ANN = Rig.user("ann", "staff");

    private final Rig rig = new Rig();

    AuthorityTest() {
        rig.apply("""
        DEF QL(Q)
        DEF QL(OTHER)
        DEF QM(M)
        DEF TOPIC(T) TOPICSTR('t')
        DEF CHL(C) CHLTYPE(SVRCONN)
        DEF CHL(S) CHLTYPE(SDR)
        DEF LSTR(L)
        DEF SERVICE(V)
        DEF PROCESS(P)
        DEF NL(N)
        DEF SUB(U) TOPICSTR('t/u') DEST(OTHER)
        SET CHLAUTH(C) TYPE(BLOCKUSER) USERLIST('x')""");
    }

    /** Each right in turn is the one that is lacking. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
      DEF QL(NEW)                          | QUEUE @class CRT
      DEF QL(NEW) LIKE(Q)                  | QUEUE NEW CRT, QUEUE Q DSP
      DEF QL(Q) REPLACE                    | QUEUE Q CHG
      DEF QA(NEW) TARGET(Q)                | QUEUE NEW CRT, QUEUE Q CHG
      DEF TOPIC(NEW) TOPICSTR('t/new')     | TOPIC NEW CRT, TOPIC T CHG
      DEF SUB(NEW) TOPICSTR('t/#') DEST(Q) | QMGR self CHG, QUEUE Q CHG, TOPIC T SUB
      ALTER QL(Q) MAXDEPTH(1)              | QUEUE Q CHG
      ALTER QL(Q) BOQNAME(OTHER)           | QUEUE Q CHG, QUEUE OTHER CHG
      ALTER QL(Q) PROCESS(P)               | QUEUE Q CHG, PROCESS P DSP
      ALTER QMGR MAXUMSGS(5)               | QMGR self CHG
      ALTER CHL(C) MAXINST(1)              | CHANNEL C CHG
      DELETE QL(Q)                         | QUEUE Q DLT
      DELETE NL(N)                         | NAMELIST N DLT
      DELETE SUB(U)                        | QMGR self DLT
      CLEAR QL(Q)                          | QUEUE Q CLR
      MOVE QL(Q) TOQLOCAL(OTHER)           | QUEUE Q GET, QUEUE OTHER SETALL, QMGR self SETALL
      DIS QL(Q)                            | QUEUE Q DSP
      DIS QS(Q)                            | QUEUE Q DSP
      DIS QMGR                             | QMGR self DSP
      DIS QMSTATUS                         | QMGR self DSP
      DIS SBSTATUS(U)                      | QMGR self DSP
      DIS TPSTATUS('t/#')                  | TOPIC T DSP
      DIS CHLAUTH(C)                       | QMGR self DSP
      DIS AUTHREC                          | QMGR self DSP
      PING QMGR                            | QMGR self DSP
      RESET QSTATS(Q)                      | QUEUE Q DSP, QUEUE Q CHG
      RESET CHL(S)                         | CHANNEL S CTRLX
      START CHL(C)                         | CHANNEL C CTRL
      STOP CHL(C)                          | CHANNEL C CTRL
      START LISTENER(L)                    | LISTENER L CTRL
      START SERVICE(V)                     | SERVICE V CTRL
      START CMDSERV                        | QMGR self CTRL
      REFRESH SECURITY                     | QMGR self CHG
      """)
    void aCommandIsRefusedWithoutEachOfItsRightsAndRunsWithThem(String command, String rights) {
        List<String> needed = List.of(rights.split(", "));
        needed.forEach(right -> grant(right, "AUTHADD"));
        for (String right : needed) {
            grant(right, "AUTHRMV");
            assertThat(rig.run(ANN, command).text()).as("without " + right).startsWith("AMQ8135E");
            grant(right, "AUTHADD");
        }
        CommandResult result = rig.run(ANN, command);
        assertThat(result.status()).as(result.text()).isEqualTo(CommandResult.Status.PROCESSED);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "DEF PROCESS(NEW) APPLICID('/bin/true')",
                "ALTER PROCESS(P) APPLICID('x')",
                "DEF SERVICE(NEW)",
                "ALTER SERVICE(V) STARTCMD('x')",
                "DEF USER('ann') GROUPS('mqm')",
                "DEF AUTHINFO(NEW) AUTHTYPE(IDPWOS)",
                "SET CHLAUTH(C) TYPE(BLOCKUSER) ACTION(REMOVEALL)",
                "SET AUTHREC OBJTYPE(QMGR) PRINCIPAL('ann') AUTHADD(ALL)",
                "ALTER CHL(C) MCAUSER('admin')",
                "ALTER QMGR CHLAUTH(DISABLED)",
                "ALTER QMGR CONNAUTH(' ')",
                "DUMP QMGR"
            })
    void noRecordGivesWhatIsForAdministrators(String command) {
        for (String type : List.of("QMGR", "PROCESS", "SERVICE", "AUTHINFO", "CHANNEL"))
            grant(type + " ** ALL,CRT", "AUTHADD");
        assertThat(rig.run(ANN, command).text()).startsWith("AMQ8135E");
        assertThat(rig.run(Rig.user("bob", "mqm"), command).status()).isEqualTo(CommandResult.Status.PROCESSED);
    }

    static Stream<Arguments> verbs() {
        Message message = Message.ofText("x");
        return Stream.of(
                opening(Mqi.MQOO_INPUT_SHARED, "QUEUE Q GET"),
                opening(Mqi.MQOO_BROWSE, "QUEUE Q BROWSE"),
                opening(Mqi.MQOO_OUTPUT, "QUEUE Q PUT"),
                opening(Mqi.MQOO_INQUIRE, "QUEUE Q INQ"),
                opening(Mqi.MQOO_SET, "QUEUE Q SET"),
                opening(Mqi.MQOO_OUTPUT | Mqi.MQOO_PASS_ALL_CONTEXT, "QUEUE Q PUT, QUEUE Q PASSALL"),
                opening(Mqi.MQOO_OUTPUT | Mqi.MQOO_SET_IDENTITY_CONTEXT, "QUEUE Q PUT, QUEUE Q SETID, QMGR self SETID"),
                verb((verbs, call) -> verbs.put1(call, "Q", 0, message), "QUEUE Q PUT"),
                verb(
                        (verbs, call) -> verbs.put1(call, "Q", Mqi.MQPMO_SET_ALL_CONTEXT, message),
                        "QUEUE Q PUT, QUEUE Q SETALL, QMGR self SETALL"),
                verb(
                        (verbs, call) -> verbs.put1(
                                call,
                                "Q",
                                0,
                                message.toBuilder()
                                        .report(Mqi.MQRO_COA)
                                        .set(Field.REPLY_TO_Q, "OTHER")
                                        .build()),
                        "QUEUE Q PUT, QUEUE OTHER PUT"),
                verb((verbs, call) -> verbs.open(call, 1, "M", Mqi.MQOO_INPUT_SHARED, ""), "QUEUE M GET"),
                verb((verbs, call) -> verbs.publish(call, Topic.of("t/x"), "", 0, message), "TOPIC T PUB"),
                verb(
                        (verbs, call) -> verbs.operate(
                                call, 1, new Operation.Subscribe(Topic.of("t/#"), "", Mqi.MQSO_CREATE, "", "Q", "")),
                        "TOPIC T SUB, QUEUE Q PUT"),
                verb((verbs, call) -> verbs.operate(call, 0, new Operation.Unsubscribe("U")), "TOPIC T SUB"));
    }

    @ParameterizedTest
    @MethodSource("verbs")
    void aVerbIsRefusedWithoutEachOfItsRightsAndWorksWithThem(ObjIntConsumer<Verbs> verb, String rights) {
        List<String> needed = List.of(rights.split(", "));
        needed.forEach(right -> grant(right, "AUTHADD"));
        for (String right : needed) {
            grant(right, "AUTHRMV");
            assertThat(rig.call(ANN, verb).outcome().reason())
                    .as("without " + right)
                    .isEqualTo(Reason.NOT_AUTHORIZED);
            grant(right, "AUTHADD");
        }
        assertThat(rig.call(ANN, verb).outcome()).isEqualTo(Outcome.OK);
    }

    @Test
    void theMostSpecificProfileDecidesAndTheAuditLogNamesIt() {
        rig.apply("DEF QL(APP.IN)\nDEF QL(APP.PAY.IN)\nDEF QL(APP.PAY.OUT)");
        grant("QUEUE APP.** DSP,CLR", "AUTHADD");
        grant("QUEUE APP.PAY.* DSP", "AUTHADD");
        grant("QUEUE APP.PAY.O?T NONE", "AUTHADD");
        assertThat(rig.run(ANN, "DIS QL(*)").text().lines().filter(line -> line.contains("QUEUE(")))
                .hasSize(2)
                .noneMatch(line -> line.contains("OUT"));
        assertThat(rig.run(ANN, "CLEAR QL(APP.IN)").text()).startsWith("AMQ8022I");
        assertThat(rig.run(ANN, "CLEAR QL(APP.PAY.IN)").text()).contains("ann lacks CLR on queue APP.PAY.IN");
        assertThat(rig.audit.get(rig.audit.size() - 1))
                .contains("REFUSED", "PROFILE('APP.PAY.*') OBJTYPE(QUEUE) GROUP('staff')");
        assertThat(rig.run("DIS ENTAUTH GROUP('staff') OBJTYPE(QUEUE) OBJNAME(APP.IN)")
                        .text())
                .contains("AUTHLIST(CLR,DSP)");
        rig.apply("DELETE AUTHREC PROFILE('APP.PAY.*') OBJTYPE(QUEUE) GROUP('staff')");
        assertThat(rig.run(ANN, "CLEAR QL(APP.PAY.IN)").text()).startsWith("AMQ8022I");
    }

    @Test
    void passedContextCannotBringOtherAmqpSections() {
        Rig own = new Rig();
        own.apply(
                "DEFINE QLOCAL(P)\nSET AUTHREC PROFILE(P) OBJTYPE(QUEUE) PRINCIPAL('ann') AUTHADD(GET, PUT, PASSALL)");
        Message sent =
                Message.builder().set(Field.AMQP_SECTIONS, new byte[] {1}).build();
        Message forged =
                Message.builder().set(Field.AMQP_SECTIONS, new byte[] {2}).build();
        own.put("P", sent);
        OwnClient ann = new OwnClient(own.agents, Rig.user("ann"), () -> {});
        ann.open(1, "P", Mqi.MQOO_INPUT_SHARED | Mqi.MQOO_SAVE_ALL_CONTEXT);
        own.call(ann, (verbs, call) -> verbs.get(call, 1, GetOptions.DEFAULT));

        assertThat(List.of(sent, forged))
                .map(passed -> own.call(ann, (verbs, call) -> verbs.put1(call, "P", Mqi.MQPMO_PASS_ALL_CONTEXT, passed))
                        .outcome()
                        .reason())
                .containsExactly(Reason.NONE, Reason.CONTEXT_HANDLE_ERROR);
    }

    @Test
    void passingContextToATopicNeedsTheRightOnTheTopic() {
        grant("TOPIC T PUB", "AUTHADD");
        assertThat(rig.call(
                                ANN,
                                (verbs, call) -> verbs.publish(
                                        call, Topic.of("t/x"), "", Mqi.MQPMO_PASS_ALL_CONTEXT, Message.ofText("x")))
                        .outcome()
                        .detail())
                .contains("ann lacks PASSALL on topic T");
    }

    @Test
    void aReportOrAPublicationIsNeverRunAsACommand() {
        rig.apply("START CMDSERV\nDEF SUB(CMD) TOPICSTR('t/c') DEST(SYSTEM.ADMIN.COMMAND.QUEUE)");
        Message passed = rig.agents
                .newMessage()
                .set(Field.USER_IDENTIFIER, "admin")
                .text("DEF QL(GAINED)")
                .build();
        rig.put(
                "Q",
                passed.toBuilder()
                        .report(Mqi.MQRO_COA_WITH_FULL_DATA)
                        .set(Field.REPLY_TO_Q, "SYSTEM.ADMIN.COMMAND.QUEUE")
                        .build());
        rig.call(Rig.ADMIN, (verbs, call) -> verbs.publish(call, Topic.of("t/c"), "", 0, passed));
        assertThat(rig.run("DIS QL(GAINED)").text()).startsWith("AMQ8147E");
        assertThat(rig.audit).filteredOn(line -> line.contains("never run")).hasSize(2);
    }

    @Test
    void textThatLooksLikeASecretHidesNothingFromTheAuditLog() {
        rig.apply("ALTER QL(Q) DESCR('password(') PUT(DISABLED)\nALTER QMGR KEYRPWD('it''s) hidden') MAXUMSGS(9)");
        assertThat(String.join("\n", rig.audit))
                .contains("PUT(DISABLED)", "MAXUMSGS(9)")
                .doesNotContain("hidden");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"ALTER QMGR KEYRPWD=sesame", "ALTER QMGR KEYRPWD = 'sesame'", "ALTER QMGR KEYRPWD 'sesame'"})
    void aSecretWithNoBracketsIsNotRepeated(String command) {
        assertThat(Secrets.masked(command) + rig.run(command).text()).doesNotContainIgnoringCase("sesame");
    }

    @Test
    void aQueuesRecordsGoWithItOnlyWhenAnAdministratorSaysSo() {
        grant("QUEUE Q DLT", "AUTHADD");
        assertThat(rig.run(ANN, "DELETE QL(Q) AUTHREC(YES)").text()).startsWith("AMQ8135E");
        rig.apply("DELETE QL(Q) AUTHREC(NO)\nDIS AUTHREC PROFILE(Q)\nDEF QL(Q)\nDELETE QL(Q) AUTHREC(YES)");
        assertThat(rig.run("DIS AUTHREC PROFILE(Q)").text()).startsWith("AMQ8147E");
    }

    private static Arguments opening(int options, String rights) {
        return verb((verbs, call) -> verbs.open(call, 1, "Q", options, ""), rights);
    }

    private static Arguments verb(ObjIntConsumer<Verbs> verb, String rights) {
        return Arguments.of(verb, rights);
    }

    private void grant(String right, String how) {
        String[] parts = right.split(" ", -1);
        rig.apply("SET AUTHREC OBJTYPE(%s) PROFILE('%s') GROUP('staff') %s(%s)"
                .formatted(parts[0], parts[1], how, parts[2]));
    }
}
