package dev.waybill.admin;

import static dev.waybill.protocol.Mqi.MQGMO_BROWSE_FIRST;
import static dev.waybill.protocol.Mqi.MQGMO_LOCK;
import static dev.waybill.protocol.Mqi.MQGMO_MSG_UNDER_CURSOR;
import static dev.waybill.protocol.Mqi.MQGMO_SYNCPOINT;
import static dev.waybill.protocol.Mqi.MQOO_BROWSE;
import static dev.waybill.protocol.Mqi.MQOO_INPUT_SHARED;
import static dev.waybill.protocol.Mqi.MQOO_INQUIRE;
import static dev.waybill.protocol.Mqi.MQOO_OUTPUT;
import static dev.waybill.protocol.Mqi.MQOO_SET;
import static dev.waybill.protocol.Mqi.MQPMO_RETAIN;
import static dev.waybill.protocol.Mqi.MQPMO_SYNCPOINT;
import static dev.waybill.protocol.Mqi.MQSO_CREATE;
import static dev.waybill.protocol.Mqi.MQSO_DURABLE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.engine.Accounting;
import dev.waybill.engine.Party;
import dev.waybill.fuzz.Deaf;
import dev.waybill.fuzz.Fuzzer;
import dev.waybill.fuzz.Messages;
import dev.waybill.protocol.ChannelWriter;
import dev.waybill.protocol.Encoder;
import dev.waybill.protocol.GetOptions;
import dev.waybill.protocol.Hello;
import dev.waybill.protocol.Limits;
import dev.waybill.protocol.MalformedException;
import dev.waybill.protocol.MessageContext;
import dev.waybill.protocol.Mqi;
import dev.waybill.protocol.Operation;
import dev.waybill.protocol.Operation.Xa;
import dev.waybill.protocol.Topic;
import dev.waybill.protocol.VerbReader;
import dev.waybill.protocol.VerbWriter;
import dev.waybill.protocol.Verbs;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The frames that a client sends, carried out by the real engine. Any other exception would stop a queue manager. */
class VerbsFuzzTest extends Fuzzer {
    private static final int EVERY_USE = MQOO_OUTPUT | MQOO_INPUT_SHARED | MQOO_BROWSE | MQOO_INQUIRE | MQOO_SET;
    private static final String OBJECTS = """
            DEFINE QLOCAL(A) BOTHRESH(2) BOQNAME(B)
            DEFINE QLOCAL(B) MAXDEPTH(2)
            DEFINE QALIAS(C) TARGET(A)
            DEFINE QMODEL(D) DEFTYPE(PERMDYN)
            DEFINE QMODEL(E)
            DEFINE QLOCAL(F) USAGE(XMITQ)
            DEFINE QREMOTE(G) RNAME(A) RQMNAME(F)
            DEFINE QALIAS(H) TARGTYPE(TOPIC) TARGET(T)
            DEFINE TOPIC(T) TOPICSTR('a/b')
            """;

    @Override
    protected int mutants() {
        return 300;
    }

    @Override
    protected List<byte[]> seeds() {
        return Stream.<Consumer<Verbs>>of(
                        verbs -> use(verbs, "A"),
                        verbs -> use(verbs, "C"),
                        verbs -> use(verbs, "E"),
                        VerbsFuzzTest::publish,
                        VerbsFuzzTest::prepare,
                        VerbsFuzzTest::administer)
                .map(script -> {
                    Encoder out = new Encoder(256);
                    new ChannelWriter(() -> out).hello(new Hello("a", "", "", "", 1000));
                    new ChannelWriter(() -> out).begin(1, 1000, 0);
                    script.accept(new VerbWriter(() -> out, 1));
                    return out.toArray();
                })
                .toList();
    }

    @Override
    protected boolean parse(byte[] input) {
        Rig rig = new Rig();
        rig.apply(OBJECTS);
        Socket socket = new Socket(rig.server.accounting.connect(Rig.ADMIN));
        VerbReader reader = new VerbReader(socket);
        ByteBuffer in = ByteBuffer.wrap(input);
        try {
            // The log keeps up with some frames and not with others.
            while (reader.read(in, Limits.MAX_WHOLE_BYTES)) if (in.position() % 3 != 0) rig.pass(100);
        } catch (MalformedException _) {
            in.clear();
        }
        socket.close();
        rig.pass(60_000);
        rig.apply("DEFINE QLOCAL(BYSTANDER) REPLACE");
        rig.put("BYSTANDER", Messages.PLAIN.toBuilder().build());
        assertThat(rig.drain("BYSTANDER")).isNotEmpty();
        return !in.hasRemaining();
    }

    private static void use(Verbs verbs, String queue) {
        verbs.open(1, 1, queue, EVERY_USE, "");
        verbs.put(2, 1, 0, Messages.FULL);
        verbs.put(0, 1, MQPMO_SYNCPOINT, Messages.PLAIN);
        verbs.commit(3);
        verbs.get(4, 1, GetOptions.of(MQGMO_BROWSE_FIRST | MQGMO_LOCK).matching("n > 1"));
        verbs.get(5, 1, GetOptions.of(MQGMO_MSG_UNDER_CURSOR | MQGMO_SYNCPOINT));
        verbs.backout(6);
        verbs.borrow(7, 1, 10, 2);
        verbs.take(1, 0, 1, true);
        verbs.giveBack(1);
        verbs.get(8, 1, GetOptions.DEFAULT.matchingCorrelId(new byte[] {1}).waiting(50));
        verbs.close(9, 1);
        verbs.end(10);
    }

    private static void publish(Verbs verbs) {
        Operation.Subscribe durable =
                Operation.Subscribe.to(Topic.of("a/#")).named("S").withOptions(MQSO_CREATE | MQSO_DURABLE);
        verbs.operate(1, 1, durable.selecting("n = 2"));
        verbs.operate(2, 2, Operation.Subscribe.to(new Topic("T", "")).deliveringTo("B"));
        verbs.publish(3, Topic.of("a/b"), "me", MQPMO_RETAIN, Messages.PLAIN);
        verbs.put1(4, "H", 0, Messages.FULL);
        verbs.get(5, 1, GetOptions.DEFAULT);
        verbs.close(6, 1);
        verbs.operate(7, 0, new Operation.Unsubscribe("S"));
    }

    private static void prepare(Verbs verbs) {
        verbs.operate(1, 0, new Xa(Xa.Step.START, "1:01:02", 5));
        verbs.put1(2, "G", MQPMO_SYNCPOINT, Messages.PLAIN);
        for (Xa.Step step : List.of(Xa.Step.END, Xa.Step.PREPARE, Xa.Step.RECOVER, Xa.Step.COMMIT))
            verbs.operate(3, 0, new Xa(step, "1:01:02", 0));
        verbs.resolve(4, 0, 2, false);
    }

    private static void administer(Verbs verbs) {
        verbs.operate(1, 1, new Operation.OpenModel("D", "X*", EVERY_USE, ""));
        verbs.operate(2, 1, new Operation.SetAttributes(Map.of("TRIGDPTH", "2")));
        verbs.operate(3, 1, new Operation.Inquire());
        verbs.operate(4, 1, new Operation.DeleteQueue(true));
        verbs.open(5, 2, "G", MQOO_OUTPUT, "");
        verbs.put(6, 2, 0, Messages.ALL.get(3));
        verbs.command(7, "CLEAR QLOCAL(F)");
    }

    /** Keeps conversations as the server's end of a socket does. */
    private static final class Socket implements VerbReader.Listener {
        private final Accounting.Account account;
        private final Map<Integer, Party> conversations = new HashMap<>();
        private final MessageContext context = new MessageContext("ann", "test", Mqi.MQAT_JAVA);

        Socket(Accounting.Account account) {
            this.account = account;
        }

        void close() {
            conversations.values().forEach(Party::stopWaiting);
            List.copyOf(conversations.values()).forEach(Party::lost);
            account.end();
        }

        @Override
        public void begin(int number, long id, int epoch) {
            if (conversations.containsKey(number)) throw new MalformedException("a second time");
            // A real one's id cannot be guessed, and the rig counts from 1.
            Party party = account.begin(id | 1L << 40, epoch, new Deaf() {
                @Override
                public void interrupted() {
                    ended(number);
                }
            });
            if (party != null) conversations.put(number, party);
        }

        @Override
        public Verbs conversation(int number) {
            return conversations.get(number);
        }

        @Override
        public void ended(int number) {
            conversations.remove(number);
        }

        @Override
        public MessageContext context() {
            return context;
        }

        @Override
        public void trace() {
            account.trace();
        }

        @Override
        public void hello(Hello hello) {}

        @Override
        public void unhurried(int number, int call) {}
    }
}
