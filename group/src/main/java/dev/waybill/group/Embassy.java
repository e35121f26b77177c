package dev.waybill.group;

import dev.waybill.engine.Conversation;
import dev.waybill.engine.Engine;
import dev.waybill.protocol.AnswerWriter;
import dev.waybill.protocol.Answers;
import dev.waybill.protocol.BranchVerbs;
import dev.waybill.protocol.ChannelWriter;
import dev.waybill.protocol.Hello;
import dev.waybill.protocol.Limits;
import dev.waybill.protocol.MalformedException;
import dev.waybill.protocol.VerbReader;
import dev.waybill.protocol.Verbs;
import it.unimi.dsi.fastutil.ints.Int2ObjectOpenHashMap;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A leader's end of a follower's pipe. If that member falls silent, its clients lose their handles and claims. */
final class Embassy implements Pipe.End, VerbReader.Listener {
    final Pipe pipe;

    private final Engine engine;
    private final VerbReader reader = new VerbReader(this);
    private final Int2ObjectOpenHashMap<Conversation> conversations = new Int2ObjectOpenHashMap<>();
    private final Consumer<Embassy> whenClosed;
    private final ArrayDeque<Runnable> collections = new ArrayDeque<>();

    Embassy(Engine engine, Line line, Executor engineThread, BooleanSupplier mayRead, Consumer<Embassy> whenClosed) {
        this.engine = engine;
        this.whenClosed = whenClosed;
        this.pipe = new Pipe(line, engineThread, this, mayRead);
    }

    @Override
    public void frames(ByteBuffer whole) {
        while (whole.hasRemaining()) {
            int end = whole.limit();
            int next = whole.position() + Integer.BYTES + whole.getInt(whole.position());
            int number = whole.getInt(whole.position() + Integer.BYTES + 1);
            try {
                reader.read(whole, Limits.MAX_FRAME_BYTES);
            } catch (MalformedException e) {
                // One client's mistake, passed on by its member, must not cost the others their pipe.
                whole.limit(end).position(next);
                Conversation mistaken = conversations.get(number);
                if (mistaken != null) mistaken.supersede();
            }
        }
    }

    @Override
    public void drained() {
        List.copyOf(conversations.values()).forEach(Conversation::roomAgain);
    }

    @Override
    public void closed() {
        whenClosed.accept(this);
        conversations.values().forEach(Conversation::stopWaiting);
        conversations.values().forEach(Conversation::lost);
        conversations.clear();
        while (!collections.isEmpty()) collected();
    }

    /** Runs the task when the member has answered, or is lost. */
    void collect(String stem, boolean contended, Runnable then) {
        collections.add(then);
        new ChannelWriter(pipe::output).collect(stem, contended);
    }

    @Override
    public void collected() {
        collections.remove().run();
    }

    @Override
    public void hello(Hello hello) {
        throw new MalformedException("a sign-in on a member's pipe");
    }

    @Override
    public void begin(int number, long id, int epoch) {
        Answers answers = new AnswerWriter(pipe::output, number) {
            @Override
            public void interrupted() {
                conversations.remove(number);
                super.interrupted();
            }

            @Override
            public boolean hasRoom(int messageBytes) {
                return pipe.hasRoom();
            }
        };
        Conversation conversation = engine.converse(id, epoch, answers);
        if (conversation == null) answers.interrupted();
        else conversations.put(number, conversation);
    }

    /** The client's own member holds its answers. */
    @Override
    public void unhurried(int number, int call) {}

    @Override
    public @Nullable Verbs conversation(int number) {
        return conversations.get(number);
    }

    @Override
    public BranchVerbs branch(int number) {
        return conversations.get(number);
    }

    @Override
    public void ended(int number) {
        conversations.remove(number);
    }
}
