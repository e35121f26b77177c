package dev.waybill.server;

import dev.waybill.protocol.AnswerWriter;
import dev.waybill.protocol.Encoder;
import dev.waybill.protocol.Limits;
import dev.waybill.protocol.MalformedException;
import dev.waybill.protocol.MessageContext;
import dev.waybill.protocol.Pieces;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.util.ArrayDeque;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The long messages of one conversation, which travel in pieces so that the others on its socket are not held up. Its
 * own later answers wait behind one that is leaving.
 */
final class LongMessages {
    private static final int BACKLOG_BYTES = 1 << 20;
    /** A message, and the frames that must follow it. */
    private record Leaving(ByteBuf bytes, Encoder after) {}

    private final MessageBudget budget;
    private final Supplier<Encoder> socket;
    private final AnswerWriter direct;
    private final ArrayDeque<Leaving> leaving = new ArrayDeque<>(0);
    private MessageBudget.@Nullable Share share;
    private @Nullable Pieces arriving;

    LongMessages(MessageBudget budget, Supplier<Encoder> socket, int conversation) {
        this.budget = budget;
        this.socket = socket;
        this.direct = new AnswerWriter(socket, conversation);
    }

    /** Where the conversation's next answer goes. */
    Encoder output() {
        return leaving.isEmpty() ? socket.get() : leaving.getLast().after;
    }

    void reserve(int messageBytes, MessageContext context, Runnable granted) {
        if (share != null || messageBytes <= 0 || messageBytes > budget.maxMessageBytes)
            throw new MalformedException("a reservation of " + messageBytes + " bytes that cannot be met");
        share = budget.ask(messageBytes, () -> {
            arriving = new Pieces(messageBytes, context);
            granted.run();
        });
    }

    Pieces arriving(boolean last) {
        Pieces pieces = arriving;
        if (pieces == null) throw new MalformedException("a piece of a message that has no room");
        if (last) stopArriving();
        return pieces;
    }

    boolean isArriving() {
        return arriving != null;
    }

    boolean isLeaving() {
        return !leaving.isEmpty();
    }

    boolean isBackedUp() {
        return leaving.stream().mapToLong(next -> next.after.size()).sum() > BACKLOG_BYTES;
    }

    /** Past the budget it waits outside the heap, where running out ends one connection and not the queue manager. */
    void send(byte[] message) {
        ByteBuf bytes = budget.mayStay(message.length)
                ? Unpooled.wrappedBuffer(message)
                : Unpooled.directBuffer(message.length).writeBytes(message);
        budget.leaving(message.length, !bytes.isDirect());
        leaving.add(new Leaving(bytes, new Encoder(64)));
    }

    void sendPiece() {
        Leaving next = leaving.element();
        int offset = next.bytes.readerIndex();
        int length = Math.min(Limits.PIECE_BYTES, next.bytes.readableBytes());
        if (next.bytes.hasArray()) direct.piece(next.bytes.writerIndex(), offset, next.bytes.array(), offset, length);
        else
            direct.piece(next.bytes.writerIndex(), offset, ByteBufUtil.getBytes(next.bytes, offset, length), 0, length);
        if (next.bytes.skipBytes(length).isReadable()) return;
        release(leaving.remove());
        socket.get().putRaw(next.after.view().array(), 0, next.after.size());
    }

    /** The conversation is over, so nothing more of it will arrive or be read. */
    void drop() {
        stopArriving();
        while (!leaving.isEmpty()) release(leaving.remove());
    }

    void stopArriving() {
        MessageBudget.Share held = share;
        share = null;
        arriving = null;
        if (held != null) held.release();
    }

    private void release(Leaving done) {
        budget.left(done.bytes.capacity(), !done.bytes.isDirect());
        done.bytes.release();
    }
}
