package dev.waybill.network;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.engine.ObjectType;
import dev.waybill.protocol.Reason;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;

/** Queue managers and the links between them. A seed decides what moves next: a frame, a sync, a turn or the clock. */
final class World {
    final Random random;
    final Map<String, Site> sites = new TreeMap<>();
    final List<End> ends = new ArrayList<>();
    long nowMillis = 1_000_000;

    /** One end of a connection, with the frames on their way to it. */
    final class End implements Wire {
        final Site site;
        final ArrayDeque<byte[]> coming = new ArrayDeque<>();
        End other;
        Listener listener;
        boolean closed;
        boolean held;

        End(Site site, Listener listener) {
            this.site = site;
            this.listener = listener;
            ends.add(this);
        }

        @Override
        public void send(ByteBuffer frame) {
            byte[] bytes = new byte[frame.remaining()];
            frame.get(bytes);
            if (!closed && other != null && equals(other.other)) other.coming.add(bytes);
        }

        @Override
        public void close() {
            closed = true;
        }

        @Override
        public void hold(boolean now) {
            held = now;
        }

        void deliver() {
            if (closed || (held && !coming.isEmpty())) return;
            if (coming.isEmpty() && (other == null || other.closed)) {
                closed = true;
                if (listener != null) listener.closed(Reason.CONNECTION_BROKEN.because("the link ended"));
            } else if (!coming.isEmpty() && listener == null) {
                var greeting = (Transmission.Greeting) TransmissionCodec.decode(ByteBuffer.wrap(coming.remove()));
                listener = site.channels.accept(
                        greeting,
                        site.agents.objects.find(ObjectType.CHANNEL, greeting.channel()),
                        site.partnerUser,
                        this,
                        () -> {});
            } else if (!coming.isEmpty()) {
                listener.heard();
                listener.frame(ByteBuffer.wrap(coming.remove()));
            }
        }
    }

    World(long seed, String... names) {
        random = new Random(seed);
        for (String name : names) sites.put(name, new Site(this, name));
    }

    Site site(String name) {
        return sites.get(name);
    }

    Wire dial(Site from, Conname to, Wire.Listener listener) {
        End near = new End(from, listener);
        Site target = sites.get(to.host());
        if (target.up) {
            near.other = new End(target, null);
            near.other.other = near;
        }
        return near;
    }

    void step() {
        ends.removeIf(end -> end.closed);
        int choice = random.nextInt(10);
        if (choice == 0) nowMillis += 5;
        Site site = List.copyOf(sites.values()).get(random.nextInt(sites.size()));
        if (site.up) site.turn(choice < 5);
        if (choice >= 3 && !ends.isEmpty())
            ends.get(random.nextInt(ends.size())).deliver();
    }

    void runUntil(BooleanSupplier done) {
        for (int steps = 0; !done.getAsBoolean(); steps++) {
            assertThat(steps).as("steps with no result").isLessThan(1_000_000);
            step();
        }
    }

    void run(int steps) {
        for (int i = 0; i < steps; i++) step();
    }

    /** Nothing more reaches one end, since a stream has no gaps. That hears of it at once, and the other may go on reading what was sent before, or never hear. */
    void cutALink() {
        if (ends.isEmpty()) return;
        End end = ends.get(random.nextInt(ends.size()));
        end.coming.clear();
        End far = end.other;
        end.other = null;
        if (far == null || random.nextBoolean()) return;
        far.other = new End(far.site, null);
        ends.remove(far.other);
    }
}
