package dev.waybill.engine;

import static dev.waybill.protocol.Mqi.MQPMO_NONE;
import static dev.waybill.protocol.Mqi.MQPMO_RETAIN;
import static dev.waybill.protocol.Mqi.MQPMO_SYNCPOINT;
import static dev.waybill.protocol.Mqi.MQSO_ALTER;
import static dev.waybill.protocol.Mqi.MQSO_CREATE;
import static dev.waybill.protocol.Mqi.MQSO_DURABLE;
import static dev.waybill.protocol.Mqi.MQSO_NEW_PUBLICATIONS_ONLY;
import static dev.waybill.protocol.Mqi.MQSO_RESUME;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.protocol.Field;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Operation.Subscribe;
import dev.waybill.protocol.Operation.Unsubscribe;
import dev.waybill.protocol.Operation.Xa;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Persistence;
import dev.waybill.protocol.Reason;
import dev.waybill.protocol.Topic;
import dev.waybill.selector.InvalidSelector;
import dev.waybill.selector.Selector;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PublishSubscribeTest {
    private static final int ANY = MQSO_CREATE | MQSO_RESUME | MQSO_ALTER;

    private final Rig rig = new Rig();
    private App app = rig.connect();

    @ParameterizedTest
    @CsvSource({
        "a/b, a/b, 1",
        "a/b, a/b/c, 0",
        "a/+, a/b, 1",
        "a/+, a, 0",
        "a/+, a/, 1",
        "a/+, a/b/c, 0",
        "'#', a/b/c, 1",
        "a/#, a, 1",
        "a/#, ab, 0",
        "a/#/c, a/c, 1",
        "a/#/c, a/b/b/c, 1",
        "a/#/c, a/c/b, 0",
        "'#/#/+', a/b, 1",
        "a+/b, ax/b, 0",
        "a/b, a/+, 0",
        "+/+, /a, 1"
    })
    void wildcardsStandForWholeLevelsForLiveAndRetainedPublicationsAlike(String filter, String topic, int copies) {
        int early = app.open(to(filter));
        app.publish(topic, Message.ofText("news"), MQPMO_RETAIN);

        assertThat(app.drain(early)).hasSize(copies);
        assertThat(app.drain(app.open(to(filter)))).hasSize(copies);
    }

    @Property(tries = 100, seed = "4")
    void theIndexGivesEachSubscriptionJustWhatItsSelectorMatches(@ForAll long seed) throws InvalidSelector {
        Random random = new Random(seed);
        List<String> shapes = List.of(
                "a = %d",
                "a > %d",
                "a = %d OR b = %d",
                "a = %d AND b < %d",
                "s LIKE 'key%d%%'",
                "a + b = %d",
                "a IS NULL",
                "a = 1 AND a = 2");
        Map<Integer, Selector> selectors = new LinkedHashMap<>();
        for (int i = 0; i < 30; i++) {
            String text = shapes.get(random.nextInt(shapes.size())).formatted(random.nextInt(4), random.nextInt(4));
            int handle = app.open(to("t").selecting(text));
            if (random.nextInt(4) == 0) app.close(handle);
            else selectors.put(handle, Selector.parse(text));
        }
        List<Message> sent = IntStream.range(0, 20)
                .mapToObj(n -> Message.builder()
                        .text("m" + n)
                        .property("a", random.nextInt(4))
                        .property("b", random.nextInt(4))
                        .property("s", "key" + random.nextInt(4) + "x")
                        .build())
                .toList();
        sent.forEach(message -> app.publish("t", message, MQPMO_NONE));

        selectors.forEach((handle, selector) -> assertThat(app.drain(handle))
                .as(selector.text())
                .isEqualTo(sent.stream()
                        .filter(selector::matches)
                        .map(Message::text)
                        .toList()));
        selectors.keySet().forEach(app::close);
        assertThat(rig.storedMessages()).isZero();
    }

    @Test
    void aPublicationIsStoredOnceUntilItsLastSubscriberHasIt() {
        for (int i = 0; i < 5; i++) app.close(app.open(durable("S" + i, "t")));
        app.publish("t", "news");
        assertThat(app.drain(app.open(durable("S0", "t")))).containsExactly("news");
        rig.checkpoint();
        assertThat(app.drain(app.open(durable("S1", "t")))).containsExactly("news");
        app.operate(new Unsubscribe("S2"));

        restart();

        assertThat(rig.storedMessages()).isEqualTo(1);
        assertThat(IntStream.range(0, 5)
                        .map(i -> app.drain(app.open(durable("S" + i, "t"))).size()))
                .containsExactly(0, 0, 0, 1, 1);
        assertThat(rig.storedMessages()).isZero();
    }

    @Test
    void aSubscriptionCanEndWhileAPublicationToItIsUncommittedOrPrepared() {
        for (String name : List.of("A", "B", "C")) app.close(app.open(durable(name, "t")));
        int passing = app.open(to("t"));
        app.xa(Xa.Step.START, "x");
        app.publish("t", Message.ofText("news"), MQPMO_SYNCPOINT);
        app.xa(Xa.Step.END, "x");
        app.close(passing);
        assertThat(app.operate(new Unsubscribe("A")).outcome).isEqualTo(Outcome.OK);
        app.xa(Xa.Step.PREPARE, "x");
        assertThat(app.operate(new Unsubscribe("C")).outcome).isEqualTo(Outcome.OK);
        rig.checkpoint();
        restart();
        int newcomer = app.open(durable("D", "t"));

        assertThat(app.xa(Xa.Step.COMMIT, "x")).isEqualTo(Reason.NONE);

        assertThat(app.drain(newcomer)).isEmpty();
        assertThat(app.drain(app.open(durable("B", "t")))).containsExactly("news");
        assertThat(rig.storedMessages()).isZero();
    }

    @Test
    void aNameIsOneSubscribersUnlessItIsSharedAndAChangeStartsItAfresh() {
        int first = app.open(durable("S", "t"));
        app.publish("t", "old");
        assertThat(app.operate(durable("S", "t")).reason()).isEqualTo(Reason.SUBSCRIPTION_IN_USE);
        assertThat(app.operate(new Unsubscribe("S")).reason()).isEqualTo(Reason.SUBSCRIPTION_IN_USE);
        app.close(first);
        assertThat(app.operate(durable("S", "t").withOptions(ANY | MQSO_DURABLE | Subscribe.SHARED))
                        .reason())
                .isEqualTo(Reason.SUB_ALREADY_EXISTS);
        assertThat(app.drain(app.open(durable("S", "other")))).isEmpty();
        assertThat(app.operate(new Unsubscribe("T")).reason()).isEqualTo(Reason.NO_SUBSCRIPTION);

        Subscribe shared = to("t").named("SHARED").withOptions(ANY | Subscribe.SHARED);
        int one = app.open(shared);
        int two = app.open(shared);
        app.publish("t", "a");
        app.publish("t", "b");
        assertThat(app.get(one).text() + app.get(two).text()).isEqualTo("ab");
    }

    @Test
    void aSubscriberCanLeaveOutOnePublisher() {
        int handle = app.open(to("t").exceptFrom("me"));
        for (String publisher : List.of("me", "you"))
            app.call(call -> app.verbs.publish(call, Topic.of("t"), publisher, 0, Message.ofText(publisher)));

        assertThat(app.drain(handle)).containsExactly("you");
    }

    @Test
    void onlyThePersistentLastRetainedPublicationOutlastsARestart() {
        app.publish("kept", Message.ofText("first"), MQPMO_RETAIN);
        app.publish("kept", Message.ofText("second"), MQPMO_RETAIN);
        app.publish("lost", Message.ofText("replaced"), MQPMO_RETAIN);
        rig.checkpoint();
        app.publish(
                "lost",
                Message.builder().persistence(Persistence.NOT_PERSISTENT).build(),
                MQPMO_RETAIN);
        app.publish("kept", Message.ofText("backed out"), MQPMO_RETAIN | MQPMO_SYNCPOINT);
        restart();

        int handle = app.open(to("#"));
        Message got = app.get(handle).delivery().message();
        assertThat(List.of(got.text(), got.get(Field.TOPIC), got.get(Field.RETAINED)))
                .containsExactly("second", "kept", true);
        assertThat(app.drain(handle)).isEmpty();
        assertThat(app.drain(app.open(to("#").withOptions(MQSO_CREATE | MQSO_NEW_PUBLICATIONS_ONLY))))
                .isEmpty();
        rig.administer(answer -> rig.engine.administration().clearRetained("kept", answer));
        assertThat(app.drain(app.open(to("#")))).isEmpty();
    }

    @Test
    void aFullDestinationRefusesThePublicationForAllAndEachSubscriptionToOneQueueGetsACopy() {
        rig.define("Q", "MAXDEPTH", "2");
        rig.define(ObjectType.SUB, "ONE", "TOPICSTR", "t", "DEST", "Q");
        rig.define(ObjectType.SUB, "TWO", "TOPICSTR", "#", "DEST", "Q");
        int other = app.open(to("t"));
        app.publish("t", "fits");

        assertThat(app.publish("t", "refused").outcome.toString())
                .startsWith("2053")
                .contains("subscription");
        assertThat(app.drain(other)).containsExactly("fits");
        assertThat(rig.administer(answer -> rig.engine.administration().deleteQueue("Q", true, answer))
                        .reason())
                .isEqualTo(Reason.OBJECT_IN_USE);
        restart();
        assertThat(app.browse("Q")).containsExactly("fits", "fits");
    }

    @Test
    void topicsInheritFromTheObjectsAboveThemAndAnAliasCanLeadToOne() {
        rig.define(ObjectType.TOPIC, "PRICES", "TOPICSTR", "prices", "DEFPSIST", "NO", "DEFPRTY", "7", "DURSUB", "NO");
        rig.define(ObjectType.TOPIC, "GOLD", "TOPICSTR", "prices/gold", "PUB", "DISABLED");
        rig.define(ObjectType.QALIAS, "TO.PRICES", "TARGET", "PRICES", "TARGTYPE", "TOPIC");
        int handle = app.open(Subscribe.to(new Topic("PRICES", "#")));

        app.publish("prices/tea", "by string");
        app.put("TO.PRICES", Message.ofText("by alias"));

        Message first = app.get(handle).delivery().message();
        assertThat(List.of(first.text(), first.priority(), first.isPersistent()))
                .containsExactly("by string", 7, false);
        assertThat(app.drain(handle)).containsExactly("by alias");
        assertThat(app.publish("prices/gold/bars", "no").reason()).isEqualTo(Reason.PUT_INHIBITED);
        assertThat(app.operate(durable("S", "prices/+")).reason()).isEqualTo(Reason.DURABILITY_NOT_ALLOWED);
        assertThat(app.publish("", "no").reason()).isEqualTo(Reason.TOPIC_STRING_ERROR);
    }

    @Test
    void aPublicationCountsOnceTowardMaxumsgs() {
        rig.alterQueueManager("MAXUMSGS", "2");
        for (int i = 0; i < 5; i++) app.open(to("t"));

        assertThat(IntStream.range(0, 3)
                        .mapToObj(i -> app.publish("t", Message.ofText("a"), MQPMO_SYNCPOINT)
                                .reason()))
                .containsExactly(Reason.NONE, Reason.NONE, Reason.SYNCPOINT_LIMIT_REACHED);
    }

    private void restart() {
        rig.crashAndRestart();
        app = rig.connect();
    }

    private static Subscribe to(String topic) {
        return Subscribe.to(Topic.of(topic));
    }

    private static Subscribe durable(String name, String topic) {
        return to(topic).named(name).withOptions(ANY | MQSO_DURABLE);
    }
}
