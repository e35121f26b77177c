package dev.waybill.network;

import static dev.waybill.engine.ObjectType.CHANNEL;
import static dev.waybill.engine.ObjectType.QLOCAL;
import static dev.waybill.engine.ObjectType.QMGR;
import static dev.waybill.engine.ObjectType.QREMOTE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.protocol.Encoder;
import dev.waybill.protocol.MalformedException;
import dev.waybill.protocol.Message;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class SimulationTest {
    static LongStream seeds() {
        return LongStream.range(0, Long.getLong("waybill.seeds", 30));
    }

    static LongStream fewerSeeds() {
        return seeds().filter(seed -> seed % 5 == 0);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void throughTwoChannelsEachMessageArrivesOnceAndInOrder(long seed) {
        World world = new World(seed, "A", "B", "C");
        link(world.site("A"), world.site("B"), "B", 1 + world.random.nextInt(20));
        link(world.site("B"), world.site("C"), "C", 1 + world.random.nextInt(20));
        world.site("A").define(QREMOTE, "Q", "RNAME=Q RQMNAME=C XMITQ=B");
        world.site("C").define(QLOCAL, "Q", "");

        int sent = disturb(world, "A", true);

        assertThat(world.site("C").browse("Q"))
                .isEqualTo(IntStream.range(0, sent).boxed().toList());
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void inAClusterEachMessageArrivesAtOneInstanceOnce(long seed) {
        World world = cluster(seed);

        int sent = disturb(world, "A", false);

        assertThat(Stream.of("C", "D")
                        .flatMap(name -> world.site(name).browse("Q").stream())
                        .sorted()
                        .toList())
                .isEqualTo(IntStream.range(0, sent).boxed().toList());
    }

    @ParameterizedTest
    @MethodSource("fewerSeeds")
    void channelsThatTakeTurnsAtOneTransmissionQueueSettleEachOthersDoubts(long seed) {
        World world = new World(seed, "A", "B");
        link(world.site("A"), world.site("B"), "B", 3);
        channel(world.site("A"), world.site("B"), "OTHER", "XMITQ=B CONNAME=B");
        world.site("A").define(QREMOTE, "Q", "RNAME=Q RQMNAME=B");
        world.site("B").define(QLOCAL, "Q", "");

        int sent = disturb(world, "A", true);

        assertThat(world.site("B").browse("Q"))
                .isEqualTo(IntStream.range(0, sent).boxed().toList());
    }

    @Test
    void aStopEndsThoughTheReceiverIsRetryingAMessage() {
        World world = new World(1, "A", "B");
        Site a = world.site("A");
        Site b = world.site("B");
        b.define(QLOCAL, "Q", "PUT=DISABLED");
        a.define(QLOCAL, "B", "USAGE=XMITQ");
        b.define(CHANNEL, "C", "CHLTYPE=RCVR MRRTY=999999");
        a.define(CHANNEL, "C", "CHLTYPE=SDR XMITQ=B CONNAME=B");
        a.startChannel("C");
        a.put("Q@B", 0, 5);
        world.runUntil(() -> b.channels.status().toString().contains("PAUSED"));

        a.channels.stop("C", true, "");
        world.runUntil(a.channels::isClosed);

        b.define(QLOCAL, "Q", "");
        a.startChannel("C");
        world.runUntil(a::isDrained);
        assertThat(b.browse("Q")).containsExactly(0, 1, 2, 3, 4);
    }

    @Test
    void whatHasNotBeenOutGoesToAnotherInstance() {
        World world = cluster(1);
        world.site("D").kill();
        world.site("A").put("Q", 0, 100);
        assertThat(world.site("A").depth("SYSTEM.CLUSTER.TRANSMIT.D")).isEqualTo(50);

        world.runUntil(() -> world.site("A").isDrained());

        assertThat(world.site("C").browse("Q")).hasSize(100).doesNotHaveDuplicates();
    }

    @Test
    void noBytesUpsetTheCodec() {
        Random random = new Random(7);
        byte[] whole = TransmissionCodec.encode(
                        new Transmission.Batch(
                                1,
                                true,
                                List.of(new Transmission.Item(
                                        -1,
                                        Message.builder()
                                                .property("k", "v")
                                                .text("x")
                                                .build()))),
                        new Encoder(64))
                .toArray();
        int refused = 0;
        for (int i = 0; i < 20_000; i++) {
            byte[] bytes = Arrays.copyOf(whole, random.nextInt(whole.length + 2));
            for (int j = 0; j < 2 && bytes.length > 0; j++)
                bytes[random.nextBoolean() ? 0 : random.nextInt(bytes.length)] = (byte) random.nextInt(128);
            try {
                if (TransmissionCodec.decode(ByteBuffer.wrap(bytes)) instanceof Transmission.Batch batch)
                    batch.items().forEach(item -> Cargo.of(item.message(), item.remainingMillis()));
            } catch (MalformedException expected) {
                refused++;
            }
        }
        assertThat(refused).isBetween(10_000, 20_000);
    }

    private static void link(Site from, Site to, String name, int batch) {
        from.define(QLOCAL, name, "USAGE=XMITQ");
        channel(from, to, "TO." + name, "XMITQ=" + name + " CONNAME=" + name + " BATCHSZ=" + batch);
    }

    private static void channel(Site from, Site to, String name, String attributes) {
        to.define(CHANNEL, name, "CHLTYPE=RCVR");
        from.define(CHANNEL, name, "CHLTYPE=SDR SHORTTMR=1 SHORTRTY=9999 " + attributes);
        from.startChannel(name);
    }

    /** B and C are the repositories, and C and D have the queue. */
    private static World cluster(long seed) {
        World world = new World(seed, "A", "B", "C", "D");
        world.sites.forEach((name, site) -> {
            String repository = name.equals("B") ? "C" : "B";
            if (name.matches("[BC]")) site.define(QMGR, name, "REPOS=K");
            if (name.matches("[CD]")) site.define(QLOCAL, "Q", "CLUSTER=K DEFBIND=NOTFIXED");
            site.define(
                    CHANNEL,
                    "TO." + name,
                    "CHLTYPE=CLUSRCVR CLUSTER=K SHORTTMR=1 SHORTRTY=9999 BATCHSZ=5 CONNAME=" + name);
            site.define(CHANNEL, "TO." + repository, "CHLTYPE=CLUSSDR CLUSTER=K CONNAME=" + repository);
        });
        world.runUntil(() -> world.sites.values().stream()
                .allMatch(site -> site.channels.repository.members().size() == 4));
        world.run(2000);
        return world;
    }

    /** Puts, kills and cuts at random, then lets everything arrive. Returns how many were put. */
    private static int disturb(World world, String source, boolean often) {
        List<Site> sites = List.copyOf(world.sites.values());
        int sent = 0;
        for (int round = 0; round < 60; round++) {
            for (Site site : sites) {
                if (!site.up && (often || world.random.nextInt(3) == 0)) site.start();
            }
            world.run(world.random.nextInt(1500));
            int count = world.site(source).up ? world.random.nextInt(30) : 0;
            if (count > 0) world.site(source).put("Q", sent, count);
            sent += count;
            world.run(world.random.nextInt(60));
            Site victim = sites.get(world.random.nextInt(sites.size()));
            if (world.random.nextBoolean() && victim.up) victim.kill();
            else world.cutALink();
        }
        for (Site site : sites) {
            if (!site.up) site.start();
        }
        world.runUntil(() -> sites.stream().allMatch(Site::isDrained));
        return sent;
    }
}
