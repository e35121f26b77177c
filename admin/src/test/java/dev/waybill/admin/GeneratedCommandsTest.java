package dev.waybill.admin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import dev.waybill.engine.Attribute;
import dev.waybill.engine.OwnClient;
import dev.waybill.protocol.CommandResult;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Mqi;
import dev.waybill.protocol.Topic;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** An exception on the engine's thread stops the queue manager, so no command, and no object that one makes, may cause one. */
class GeneratedCommandsTest {
    private static final List<String> NAMES = List.of(
            "A",
            "B",
            "C",
            "A",
            "B",
            "SYSTEM.DEFAULT.LOCAL.QUEUE",
            "SYSTEM.DEAD.LETTER.QUEUE",
            "SYSTEM.PENDING.DATA.QUEUE",
            "SYSTEM.BASE.TOPIC",
            "SYSTEM.DURABLE.MODEL.QUEUE",
            "SYSTEM.ADMIN.COMMAND.QUEUE",
            "SYSTEM.ADMIN.CONFIG.EVENT",
            "SYSTEM.DEFAULT.SUB",
            "' '",
            "*");
    private static final List<String> TEXTS = List.of(
            "''",
            "'a/b'",
            "'a/#'",
            "'+'",
            "'x = '",
            "'x > 1'",
            "-1",
            "0",
            "99999999999",
            "'it''s'",
            "'$1\\'",
            "'CN=a'",
            "'10.*'",
            "'A.**'",
            "'é;'",
            "A,B",
            "A*");
    private static final List<String> EXTRAS = List.of(
            "ALL",
            "REPLACE",
            "PURGE",
            "LIKE(A)",
            "TYPE(HANDLE)",
            "TYPE(ADD)",
            "IGNSTATE(YES)",
            "MODE(FORCE)",
            "ACTION(REPLACE)",
            "ACTION(REMOVE)",
            "ACTION(REMOVEALL)");

    private final Rig rig = new Rig();
    private Random random;

    static IntStream seeds() {
        return IntStream.range(0, Integer.getInteger("seeds", 8));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void everyCommandIsAnsweredAndTheDumpOfWhatTheyMadeIsWellFormed(int seed) {
        random = new Random(seed);
        rig.apply("START CMDSERV\nALTER QMGR CONFIGEV(ENABLED) PERFMEV(ENABLED) CMDEV(ENABLED) AUTHOREV(ENABLED)");
        for (int i = 0; i < 2500; i++) {
            String command = random.nextInt(8) == 0 ? mutated(command()) : command();
            assertThatCode(() -> {
                        rig.run(random.nextInt(10) == 0 ? Rig.user("A", "B") : Rig.ADMIN, command);
                        var _ = Completion.after(command.substring(0, random.nextInt(command.length() + 1)));
                        if (random.nextInt(10) == 0) useTheObjects();
                    })
                    .as(command)
                    .doesNotThrowAnyException();
        }
        Rig fresh = new Rig();
        for (MqscScript.Command command :
                MqscScript.commandsOf(rig.run("DUMP QMGR").text())) {
            CommandResult result = fresh.run(command.text());
            assertThat(result.status())
                    .as(command.text() + "\n" + result.text())
                    .isNotEqualTo(CommandResult.Status.SYNTAX_ERROR);
        }
    }

    private void useTheObjects() {
        String name = any(List.of("A", "B", "C"));
        Message message = rig.agents.newMessage().text("x").build();
        OwnClient client = new OwnClient(rig.agents, Rig.ADMIN, () -> {});
        client.open(1, any(List.of("A", "B", "C")), Mqi.MQOO_INPUT_SHARED);
        rig.pass(300);
        rig.call(client, (verbs, call) -> verbs.put1(call, name, 0, message));
        rig.call(
                client,
                (verbs, call) -> verbs.publish(call, Topic.of("a/b"), "", Mqi.MQPMO_RETAIN, Message.ofText("x")));
        client.end();
        rig.pass(300);
    }

    private String command() {
        Verb verb = random.nextBoolean()
                ? any(List.of(Verb.DEFINE, Verb.ALTER, Verb.DISPLAY))
                : any(List.of(Verb.values()));
        Subject subject = any(Subject.of(verb));
        if (Subject.QLOCAL.allows(verb) && random.nextInt(4) == 0) subject = Subject.QLOCAL;
        List<String> words =
                new ArrayList<>(List.of(verb.name(), subject + (subject.takesNoName() ? "" : "(" + any(NAMES) + ")")));
        List<Attribute> attributes = subject.attributes();
        for (Attribute attribute : attributes) {
            if (verb != Verb.DISPLAY && attribute.keyword().equals(subject.type.variantKeyword()))
                words.add(given(attribute));
        }
        if (verb == Verb.MOVE) words.add("TOQLOCAL(" + any(NAMES) + ")");
        if (verb == Verb.DEFINE && subject == Subject.SUB)
            words.add("TOPICSTR('a/#') " + any(List.of("DEST(A)", "DESTCLAS(MANAGED)")));
        if (subject.name().matches("AUTHREC|ENTAUTH"))
            words.add("OBJTYPE(%s) GROUP(B) %s(%s)%s"
                    .formatted(
                            any(List.of("QUEUE", "QMGR", "TOPIC", "RQMNAME")),
                            subject == Subject.ENTAUTH ? "OBJNAME" : "PROFILE",
                            any(NAMES),
                            verb == Verb.SET ? " AUTHADD(ALL,CRT)" : ""));
        for (int i = random.nextInt(3); i > 0 && !attributes.isEmpty(); i--) {
            Attribute attribute = any(attributes);
            if (verb == Verb.DISPLAY && random.nextBoolean())
                words.add("WHERE(%s %s %s)"
                        .formatted(
                                attribute.keyword(), any(List.of("EQ", "NE", "GT", "LK", "CT")), valueOf(attribute)));
            else if (verb == Verb.DEFINE || verb == Verb.ALTER || verb == Verb.SET) words.add(given(attribute));
        }
        if (random.nextInt(4) == 0) words.add(any(EXTRAS));
        return String.join(" ", words);
    }

    private String given(Attribute attribute) {
        return attribute.keyword()
                + (attribute.domain() instanceof Attribute.Flag ? "" : "(" + valueOf(attribute) + ")");
    }

    private String valueOf(Attribute attribute) {
        if (attribute.domain() instanceof Attribute.Choice choice) return any(choice.words());
        if (attribute.domain() instanceof Attribute.Range range)
            return !range.words().isEmpty() && random.nextBoolean()
                    ? any(range.words())
                    : String.valueOf(random.nextBoolean() ? range.least() : range.most());
        return any(attribute.domain() instanceof Attribute.Name || random.nextInt(4) == 0 ? NAMES : TEXTS);
    }

    private String mutated(String command) {
        int at = random.nextInt(command.length());
        return command.substring(0, at)
                + any(List.of("", "(", ")", "'", "*", ",", " ", "\n", "\0", "+", "()", "9".repeat(30)))
                + command.substring(Math.min(command.length(), at + random.nextInt(4)));
    }

    private <T> T any(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
