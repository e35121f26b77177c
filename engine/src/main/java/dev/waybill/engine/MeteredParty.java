package dev.waybill.engine;

import dev.waybill.protocol.GetOptions;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Mqi;
import dev.waybill.protocol.Operation;
import dev.waybill.protocol.Topic;
import dev.waybill.protocol.Verbs;
import java.util.function.Consumer;

/** Tells a {@link Meter} of each verb, and passes it on. */
record MeteredParty(Party party, Meter meter) implements Party {
    private static final int BROWSE =
            Mqi.MQGMO_BROWSE_FIRST | Mqi.MQGMO_BROWSE_NEXT | Mqi.MQGMO_BROWSE_MSG_UNDER_CURSOR;

    @Override
    public void open(int call, int handle, String queue, int options, String selector) {
        MeteredCall made = opening(call, handle, queue, selector);
        made.target.contested = true;
        party.open(call, handle, queue, options, selector);
        meter.made(made);
    }

    @Override
    public void close(int call, int handle) {
        MeteredCall made = meter.calling(call, Tally.Verb.CLOSE, meter.closing(handle));
        party.close(call, handle);
        meter.made(made);
    }

    @Override
    public void put(int call, int handle, int options, Message message) {
        MeteredTarget target = meter.of(handle);
        if (call == Verbs.NO_ANSWER && meter.streams(target)) {
            party.put(call, handle, options, message);
            meter.streamed(target, message, (options & Mqi.MQPMO_SYNCPOINT) != 0);
            return;
        }
        MeteredCall made = putting(call, Tally.Verb.PUT, target, options, message);
        party.put(call, handle, options, message);
        meter.made(made);
    }

    @Override
    public void put1(int call, String queue, int options, Message message) {
        MeteredCall made = putting(call, Tally.Verb.PUT1, meter.named(queue, ""), options, message);
        party.put1(call, queue, options, message);
        meter.made(made);
    }

    @Override
    public void publish(int call, Topic topic, String publisher, int options, Message message) {
        MeteredCall made = putting(call, Tally.Verb.PUBLISH, meter.named(nameOf(topic), ""), options, message);
        party.publish(call, topic, publisher, options, message);
        meter.made(made);
    }

    @Override
    public void operate(int call, int handle, Operation operation) {
        MeteredCall made = switch (operation) {
            case Operation.OpenModel open -> opening(call, handle, open.model(), open.selector());
            case Operation.Subscribe subscribe -> opening(call, handle, nameOf(subscribe.topic()), "");
            case Operation.Xa xa ->
                meter.calling(
                        call,
                        verbOf(xa.step()),
                        xa.step() == Operation.Xa.Step.END ? meter.none : meter.endingUnitOfWork());
            case Operation.Inquire _ -> meter.calling(call, Tally.Verb.INQ, meter.of(handle));
            case Operation.SetAttributes _ -> meter.calling(call, Tally.Verb.SET, meter.of(handle));
            default -> meter.calling(call, Tally.Verb.OTHER, meter.of(handle));
        };
        party.operate(call, handle, operation);
        meter.made(made);
    }

    @Override
    public void get(int call, int handle, GetOptions options) {
        MeteredCall made =
                meter.calling(call, options.has(BROWSE) ? Tally.Verb.BROWSE : Tally.Verb.GET, meter.of(handle));
        meter.asking(made, options.selector(), options.waitMillis());
        made.syncpoint = options.has(Mqi.MQGMO_SYNCPOINT);
        if (options.has(Verbs.AND_FOLLOWING)) made.target.page = call;
        party.get(call, handle, options);
        meter.made(made);
    }

    @Override
    public void borrow(int call, int handle, long waitMillis, int window) {
        MeteredTarget target = meter.of(handle);
        MeteredCall made = meter.calling(call, Tally.Verb.GET, target);
        meter.asking(made, "", waitMillis);
        if (target != meter.none) target.borrow = call;
        party.borrow(call, handle, waitMillis, window);
        meter.made(made);
    }

    @Override
    public void take(int handle, int count, int window, boolean idle) {
        meter.taking(handle, count, idle);
        party.take(handle, count, window, idle);
    }

    @Override
    public void giveBack(int handle) {
        meter.endBorrow(meter.of(handle));
        party.giveBack(handle);
    }

    @Override
    public void commit(int call) {
        MeteredCall made = meter.calling(call, Tally.Verb.COMMIT, meter.endingUnitOfWork());
        party.commit(call);
        meter.made(made);
    }

    @Override
    public void backout(int call) {
        MeteredCall made = meter.calling(call, Tally.Verb.BACKOUT, meter.endingUnitOfWork());
        party.backout(call);
        meter.made(made);
    }

    @Override
    public void end(int call) {
        meter.ending();
        party.end(call);
    }

    @Override
    public void lost() {
        meter.lost();
        party.lost();
    }

    @Override
    public void command(int call, String mqsc) {
        meter.commanding();
        party.command(call, mqsc);
    }

    @Override
    public void resolve(int call, int doubtfulEpoch, int doubtfulCall, boolean shared) {
        party.resolve(call, doubtfulEpoch, doubtfulCall, shared);
    }

    @Override
    public void asQueueManager(Consumer<Verbs> verbs) {
        party.asQueueManager(verbs);
    }

    @Override
    public void stopWaiting() {
        party.stopWaiting();
    }

    @Override
    public void roomAgain() {
        party.roomAgain();
    }

    @Override
    public boolean isInUnitOfWork() {
        return party.isInUnitOfWork();
    }

    @Override
    public boolean isFull() {
        return party.isFull();
    }

    private MeteredCall opening(int call, int handle, String name, String selector) {
        MeteredCall made = meter.calling(call, Tally.Verb.OPEN, meter.opening(handle, name, selector));
        made.handle = handle;
        return made;
    }

    private MeteredCall putting(int call, Tally.Verb verb, MeteredTarget target, int options, Message message) {
        MeteredCall made = meter.calling(call, verb, target);
        made.put = message;
        made.syncpoint = (options & Mqi.MQPMO_SYNCPOINT) != 0;
        return made;
    }

    private static String nameOf(Topic topic) {
        return "topic://" + topic.objectName()
                + (topic.objectName().isEmpty() || topic.string().isEmpty() ? "" : "/") + topic.string();
    }

    private static Tally.Verb verbOf(Operation.Xa.Step step) {
        return switch (step) {
            case PREPARE -> Tally.Verb.PREPARE;
            case COMMIT, COMMIT_ONE_PHASE -> Tally.Verb.COMMIT;
            case ROLLBACK -> Tally.Verb.BACKOUT;
            default -> Tally.Verb.OTHER;
        };
    }
}
