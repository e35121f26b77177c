package dev.waybill.group;

import dev.waybill.engine.Part;
import dev.waybill.protocol.AnswerReader;
import dev.waybill.protocol.Answers;
import dev.waybill.protocol.ChannelWriter;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.VerbWriter;
import dev.waybill.protocol.Welcome;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A follower's end of its pipe to a structure's leader, which carries all its clients' verbs. {@link Embassy} is the other. */
final class Outpost implements Pipe.End, AnswerReader.Listener {
    final String leader;
    final Pipe pipe;

    private final ChannelWriter writer;
    private final Census census;
    private final AnswerReader reader = new AnswerReader(this);
    private final Int2ObjectOpenHashMap<Answers> conversations = new Int2ObjectOpenHashMap<>();
    private final Consumer<Outpost> whenClosed;
    private int lastNumber;

    Outpost(
            String leader,
            Line line,
            Executor engineThread,
            Census census,
            BooleanSupplier mayRead,
            Consumer<Outpost> whenClosed) {
        this.census = census;
        this.leader = leader;
        this.whenClosed = whenClosed;
        this.pipe = new Pipe(line, engineThread, this, mayRead);
        this.writer = new ChannelWriter(pipe::output);
    }

    Part converse(long id, int epoch, Answers answers) {
        do {
            lastNumber++;
        } while (conversations.containsKey(lastNumber));
        conversations.put(lastNumber, answers);
        writer.begin(lastNumber, id, epoch);
        return new Forwarded(lastNumber);
    }

    @Override
    public void frames(ByteBuffer whole) {
        while (whole.hasRemaining()) reader.read(whole);
    }

    @Override
    public void drained() {
        List.copyOf(conversations.values()).forEach(Answers::emptied);
    }

    @Override
    public void closed() {
        whenClosed.accept(this);
        List.copyOf(conversations.values()).forEach(Answers::interrupted);
    }

    @Override
    public @Nullable Answers conversation(int number) {
        return conversations.get(number);
    }

    @Override
    public void collect(String stem, boolean contended) {
        census.report(stem, contended);
        writer.collected();
    }

    // The leader says none of these on a pipe.

    @Override
    public void welcome(Welcome welcome) {}

    @Override
    public void goodbye(Outcome why) {}

    @Override
    public void forget(String queue) {}

    private final class Forwarded extends VerbWriter implements Part {
        private final int number;

        Forwarded(int number) {
            super(pipe::output, number);
            this.number = number;
        }

        /** This also follows an answered end, which frees the number. */
        @Override
        public void lost() {
            if (conversations.remove(number) != null) super.lost();
        }

        @Override
        public boolean isFull() {
            return !pipe.hasRoom();
        }

        @Override
        public boolean isInUnitOfWork() {
            return false;
        }

        @Override
        public void stopWaiting() {}

        @Override
        public void roomAgain() {}
    }
}
