package dev.waybill.network;

import static dev.waybill.engine.ObjectType.CHANNEL;
import static dev.waybill.engine.ObjectType.QLOCAL;
import static dev.waybill.engine.ObjectType.QMGR;
import static dev.waybill.engine.ObjectType.QMODEL;
import static dev.waybill.engine.ObjectType.QREMOTE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.waybill.engine.Caller;
import dev.waybill.network.Transmission.Batch;
import dev.waybill.network.Transmission.Item;
import dev.waybill.network.Transmission.News;
import dev.waybill.protocol.DeadLetterHeader;
import dev.waybill.protocol.Encoder;
import dev.waybill.protocol.Field;
import dev.waybill.protocol.MalformedException;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.MessageBuilder;
import dev.waybill.protocol.Mqi;
import dev.waybill.protocol.Outcome;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A partner that has signed in, and then sends what no Waybill would. */
class BadPartnerTest implements Wire.Listener {
    private static final String DEAD = "SYSTEM.DEAD.LETTER.QUEUE";
    private static final String COMMANDS = "SYSTEM.ADMIN.COMMAND.QUEUE";

    private final World world = new World(1, "HERE");
    private final Site here = world.site("HERE");
    private final List<Transmission> answers = new ArrayList<>();
    private World.End wire;
    private int sent;

    @Test
    void noValueOfAFieldUpsetsTheReceiver() {
        here.define(QLOCAL, "Q", "");
        here.define(QLOCAL, "FAR", "USAGE=XMITQ");
        connect("CHLTYPE=RCVR MRRTY=0");
        Random random = new Random(3);
        List<String> texts = List.of("", " ", "Q", "Q", "FAR", "HERE", "HERE", "Q@FAR", "@", "é\0", "x".repeat(300));
        List<Long> numbers = List.of(
                Long.MIN_VALUE,
                (long) Integer.MIN_VALUE,
                -2L,
                -1L,
                0L,
                1L,
                4L,
                200L,
                (long) Integer.MAX_VALUE,
                Long.MAX_VALUE);
        for (int i = 0; i < 600; i++) {
            MessageBuilder builder = to("Q", "HERE").report(random.nextInt());
            for (Field<String> field : List.of(
                    Field.XMIT_Q,
                    Field.XMIT_Q_MGR,
                    Field.REPLY_TO_Q,
                    Field.REPLY_TO_Q_MGR,
                    Field.FORMAT,
                    Field.USER_IDENTIFIER,
                    Field.PENDING_Q,
                    Field.TOPIC)) {
                if (random.nextBoolean()) builder.set(field, texts.get(random.nextInt(texts.size())));
            }
            for (Field<Integer> field : List.of(
                    Field.XMIT_HOPS,
                    Field.MSG_TYPE,
                    Field.ENCODING,
                    Field.CODED_CHAR_SET_ID,
                    Field.MSG_FLAGS,
                    Field.OFFSET)) {
                if (random.nextInt(4) == 0)
                    builder.set(
                            field, numbers.get(random.nextInt(numbers.size())).intValue());
            }
            builder.priority(random.nextInt(-2, 12)).set(Field.PUT_TIME, numbers.get(random.nextInt(numbers.size())));
            // What can be neither put nor dead-lettered ends its own connection.
            if (!deliver(new Item(numbers.get(random.nextInt(numbers.size())), builder.build())))
                connect("CHLTYPE=RCVR MRRTY=0");
        }
        assertThat(here.depth("Q")).isPositive();
        assertThat(here.depth(DEAD)).isPositive();
    }

    @Test
    void aUserWhoMayNotSetContextIsNotAdmitted() {
        here.partnerUser = new Caller("app", Set.of(), "", "", "");
        dial("CHLTYPE=RCVR");
        world.runUntil(() -> !answers.isEmpty());
        assertThat(answers).singleElement().asString().contains("2035", "SETALL");
    }

    @Test
    void aRequesterReachesNoSystemQueueByAnAliasOrAReport() {
        here.define(QLOCAL, "Q", "");
        here.define(QREMOTE, "ALIAS", "RQMNAME=HERE");
        connect("CHLTYPE=RQSTR");
        deliver(new Item(-1, to(COMMANDS, "ALIAS").build()));
        for (String queue : List.of("Q", "MISSING"))
            deliver(new Item(
                    -1,
                    to(queue, "HERE")
                            .report(Mqi.MQRO_COA | Mqi.MQRO_COD | Mqi.MQRO_EXCEPTION)
                            .set(Field.REPLY_TO_Q, COMMANDS)
                            .build()));
        world.run(1000);

        assertThat(here.depth(COMMANDS)).isZero();
        assertThat(here.messagesOn(DEAD)).hasSize(3).allSatisfy(dead -> {
            assertThat(DeadLetterHeader.read(dead).reason()).isEqualTo(2035);
            assertThat(dead.report()).isZero();
        });
    }

    @Test
    void aReceiverThatCannotPutStopsReadingUntilItCan() {
        here.define(QLOCAL, "Q", "PUT=DISABLED");
        connect("CHLTYPE=RCVR MRRTY=999999");
        for (int i = 0; i < 40; i++)
            send(new Batch(
                    0,
                    true,
                    List.of(new Item(-1, to("Q", "HERE").body(new byte[100_000]).build()))));
        long later = world.nowMillis + 40_000;
        world.runUntil(() -> world.nowMillis > later);
        assertThat(wire.other.coming).hasSizeGreaterThan(25);

        here.define(QLOCAL, "Q", "");
        world.runUntil(() -> here.depth("Q") == 40);
    }

    @Test
    void aFrameOfTooManyPartsIsRefused() {
        for (Transmission frame : List.of(
                new Batch(0, true, Collections.nCopies(20_001, new Item(-1, Message.ofText("")))),
                new Transmission.Accept(0, 1, 1, 1, Collections.nCopies(800_001, 0L)),
                new News(IntStream.range(0, 100_001).boxed().collect(Collectors.toMap(String::valueOf, _ -> "")))))
            assertThatThrownBy(() -> TransmissionCodec.decode(
                            TransmissionCodec.encode(frame, new Encoder(64)).view()))
                    .isInstanceOf(MalformedException.class)
                    .hasMessageContaining("parts");
    }

    @Test
    void noRecordFillsTheHeapOrPreventsAStart() {
        here.define(QMGR, "HERE", "REPOS=K");
        here.define(QMODEL, ClusterSenders.queueFor("MODEL.QUEUE"), "");
        connect("CHLTYPE=CLUSRCVR CLUSTER=K CONNAME=HERE");
        Map<String, String> own = here.channels.repository.members().getFirst().values();
        send(record(own, "HERE", 99_999_999_999_999_999L));
        send(record(own, "MODEL.QUEUE", 1));
        for (int i = 0; i < 300; i++) send(record(own, "M" + i, 1));
        world.runUntil(() -> here.log.toString().contains("M299"));
        world.run(2000);
        assertThat(here.channels.repository.members()).hasSizeBetween(100, 200);

        here.kill();
        here.start();
        assertThat(here.channels.repository.isMemberOf("K")).isTrue();
    }

    private static News record(Map<String, String> like, String member, long version) {
        Map<String, String> values = new HashMap<>(like);
        values.putAll(Map.of("QMNAME", member, "VERSION", Long.toString(version), "REPOS", "NO"));
        return new News(values);
    }

    private static MessageBuilder to(String queue, String queueManager) {
        return Message.builder().text("x").set(Field.XMIT_Q, queue).set(Field.XMIT_Q_MGR, queueManager);
    }

    private void dial(String channel) {
        here.define(CHANNEL, "IN", channel);
        answers.clear();
        sent = 0;
        wire = (World.End) world.dial(here, new Conname("HERE", 0), this);
        send(new Transmission.Greeting("IN", "THERE", "", "", Transmission.Purpose.SEND));
    }

    private void connect(String channel) {
        dial(channel);
        send(new Transmission.Offer("THERE", "1", 0));
        world.runUntil(() -> answers.stream().anyMatch(Transmission.Accept.class::isInstance));
    }

    /** Returns whether it was stored. */
    private boolean deliver(Item item) {
        answers.clear();
        send(new Batch(sent++, true, List.of(item)));
        world.runUntil(() -> answers.stream().anyMatch(answer -> !(answer instanceof Transmission.Heartbeat)));
        return answers.stream().anyMatch(Transmission.Stored.class::isInstance);
    }

    private void send(Transmission frame) {
        wire.send(TransmissionCodec.encode(frame, new Encoder(64)).view());
    }

    @Override
    public void frame(ByteBuffer frame) {
        answers.add(TransmissionCodec.decode(frame));
    }

    @Override
    public void heard() {}

    @Override
    public void closed(Outcome why) {}
}
