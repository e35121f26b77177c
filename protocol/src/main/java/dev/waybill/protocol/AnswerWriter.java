package dev.waybill.protocol;

import java.util.Map;
import java.util.function.Supplier;

/** Encodes the answers to a conversation for {@link AnswerReader}. */
public class AnswerWriter extends FrameWriter implements Answers {
    public AnswerWriter(Supplier<Encoder> output, int conversation) {
        super(output, conversation);
    }

    @Override
    public void done(int call, Outcome outcome) {
        Encoder out = begin(Frame.DONE).putInt(call);
        Frame.putOutcome(out, outcome);
        finish(out);
    }

    @Override
    public void opened(int call, Opened opened) {
        finish(begin(Frame.OPENED)
                .putInt(call)
                .putBoolean(opened.repeatable())
                .putBoolean(opened.shared())
                .putString(opened.dynamicName())
                .putBoolean(opened.temporary()));
    }

    @Override
    public void inquired(int call, Map<String, String> values) {
        finish(begin(Frame.INQUIRED).putInt(call).putStrings(values));
    }

    @Override
    public void delivered(int call, int handle, Delivery delivery) {
        finish(begin(Frame.DELIVERED)
                .putInt(call)
                .putInt(handle)
                .putBytes(delivery.message().encoded())
                .putInt(delivery.backoutCount())
                .putBoolean(delivery.redelivered())
                .putLong(delivery.remainingMillis())
                .putInt(delivery.examined())
                .putInt(delivery.dataLength())
                .putInt(delivery.warning().code()));
    }

    @Override
    public void recalled(int call, int handle) {
        finish(begin(Frame.RECALLED).putInt(call).putInt(handle));
    }

    @Override
    public void timed(int call, long engine, long log, long group, long awaitingMessage) {
        finish(begin(Frame.TIMED)
                .putInt(call)
                .putLong(engine)
                .putLong(log)
                .putLong(group)
                .putLong(awaitingMessage));
    }

    @Override
    public void interrupted() {
        finish(begin(Frame.INTERRUPTED));
    }

    @Override
    public void commanded(int call, CommandResult result) {
        finish(begin(Frame.COMMANDED)
                .putInt(call)
                .putString(result.status().name())
                .putString(result.text())
                .putString(result.json()));
    }
}
