package dev.waybill.protocol;

import java.util.function.Supplier;

/** Encodes a conversation's verbs for {@link VerbReader}. */
public class VerbWriter extends FrameWriter implements BranchVerbs {
    public VerbWriter(Supplier<Encoder> output, int conversation) {
        super(output, conversation);
    }

    @Override
    public void open(int call, int handle, String queue, int options, String selector) {
        finish(begin(Frame.OPEN)
                .putInt(call)
                .putInt(handle)
                .putString(queue)
                .putInt(options)
                .putString(selector));
    }

    @Override
    public void close(int call, int handle) {
        finish(begin(Frame.CLOSE).putInt(call).putInt(handle));
    }

    @Override
    public void put(int call, int handle, int options, Message message) {
        finish(begin(Frame.PUT).putInt(call).putInt(handle).putInt(options).putBytes(message.encoded()));
    }

    @Override
    public void put1(int call, String queue, int options, Message message) {
        finish(begin(Frame.PUT1).putInt(call).putString(queue).putInt(options).putBytes(message.encoded()));
    }

    @Override
    public void publish(int call, Topic topic, String publisher, int options, Message message) {
        finish(OperationCodec.put(topic, begin(Frame.PUBLISH).putInt(call))
                .putString(publisher)
                .putInt(options)
                .putBytes(message.encoded()));
    }

    @Override
    public void operate(int call, int handle, Operation operation) {
        finish(OperationCodec.encode(
                operation, begin(Frame.OPERATE).putInt(call).putInt(handle)));
    }

    @Override
    public void get(int call, int handle, GetOptions options) {
        finish(begin(Frame.GET)
                .putInt(call)
                .putInt(handle)
                .putInt(options.options())
                .putLong(options.waitMillis())
                .putString(options.msgId() == null ? "" : options.msgId())
                .putString(options.correlId() == null ? "" : options.correlId())
                .putString(options.selector())
                .putInt(options.bufferLength()));
    }

    @Override
    public void borrow(int call, int handle, long waitMillis, int window) {
        finish(begin(Frame.BORROW)
                .putInt(call)
                .putInt(handle)
                .putLong(waitMillis)
                .putInt(window));
    }

    @Override
    public void take(int handle, int count, int window, boolean idle) {
        finish(begin(Frame.TAKE).putInt(handle).putInt(count).putInt(window).putBoolean(idle));
    }

    @Override
    public void giveBack(int handle) {
        finish(begin(Frame.GIVE_BACK).putInt(handle));
    }

    @Override
    public void commit(int call) {
        finish(begin(Frame.COMMIT).putInt(call));
    }

    @Override
    public void backout(int call) {
        finish(begin(Frame.BACKOUT).putInt(call));
    }

    @Override
    public void end(int call) {
        finish(begin(Frame.END).putInt(call));
    }

    @Override
    public void resolve(int call, int doubtfulEpoch, int doubtfulCall, boolean shared) {
        finish(begin(Frame.RESOLVE)
                .putInt(call)
                .putInt(doubtfulEpoch)
                .putInt(doubtfulCall)
                .putBoolean(shared));
    }

    @Override
    public void prepare(int call, String decider) {
        finish(begin(Frame.PREPARE).putInt(call).putString(decider));
    }

    @Override
    public void decide(int call) {
        finish(begin(Frame.DECIDE).putInt(call));
    }

    @Override
    public void settle(int call, boolean commit) {
        finish(begin(Frame.SETTLE).putInt(call).putBoolean(commit));
    }

    @Override
    public void forgetDecision(int call) {
        finish(begin(Frame.FORGET_DECISION).putInt(call));
    }

    @Override
    public void lost() {
        finish(begin(Frame.LOST));
    }

    @Override
    public void command(int call, String mqsc) {
        finish(begin(Frame.COMMAND).putInt(call).putString(mqsc));
    }

    @Override
    public void limit(Quota quota) {
        finish(begin(Frame.LIMIT)
                .putInt(quota.maxHandles())
                .putInt(quota.maxLength())
                .putInt(quota.maxUncommitted()));
    }

    /** Asks for room for a long message. Once this is answered, its pieces may follow. */
    public void reserve(int call, int messageBytes) {
        finish(begin(Frame.RESERVE).putInt(call).putInt(messageBytes));
    }
}
