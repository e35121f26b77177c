package dev.waybill.protocol;

import dev.waybill.fuzz.Deaf;
import dev.waybill.fuzz.Fuzzer;
import dev.waybill.fuzz.Messages;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;

/** The frames that a client reads. */
class AnswersFuzzTest extends Fuzzer implements AnswerReader.Listener {
    @Override
    protected List<byte[]> seeds() {
        Encoder out = new Encoder(256);
        ChannelWriter channel = new ChannelWriter(() -> out);
        AnswerWriter answers = new AnswerWriter(() -> out, 1);
        byte[] message = Messages.PLAIN.encoded();
        channel.welcome(new Welcome("QM1", 1, 0, 1000, 1000, 10));
        channel.heartbeat();
        channel.forget("A");
        answers.opened(1, new Opened(true, false));
        answers.done(2, Reason.Q_FULL.because("full"));
        answers.inquired(3, Map.of("GET", "ENABLED"));
        answers.timed(4, 1, 2, 3, 4);
        answers.delivered(4, 1, new Delivery(Messages.PLAIN, 0, false, -1, 1));
        answers.piece(message.length, 0, message, 0, 10);
        answers.piece(message.length, 10, message, 10, message.length - 10);
        answers.delivered(5, 1, new Delivery(Message.SENT_AHEAD, 0, false, -1, 1, 3, Reason.NONE));
        answers.recalled(5, 1);
        answers.commanded(6, new CommandResult(CommandResult.Status.PROCESSED, "done", "{}"));
        answers.interrupted();
        channel.goodbye(Reason.Q_MGR_QUIESCING.because("stopping"));
        return List.of(out.toArray());
    }

    @Override
    protected boolean parse(byte[] input) {
        ByteBuffer in = ByteBuffer.wrap(input);
        AnswerReader reader = new AnswerReader(this);
        try {
            while (in.hasRemaining()) if (!reader.read(in)) return false;
            return true;
        } catch (MalformedException _) {
            return false;
        }
    }

    @Override
    public Answers conversation(int number) {
        return number == 1 ? new Deaf() : null;
    }

    @Override
    public void welcome(Welcome welcome) {}

    @Override
    public void goodbye(Outcome why) {}

    @Override
    public void forget(String queue) {}
}
