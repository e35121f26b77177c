package dev.waybill.engine;

import static dev.waybill.protocol.Mqi.MQOO_BROWSE;
import static dev.waybill.protocol.Mqi.MQOO_INPUT_SHARED;
import static dev.waybill.protocol.Mqi.MQOO_INQUIRE;
import static dev.waybill.protocol.Mqi.MQOO_SET;

import dev.waybill.engine.LogRecord.Standing;
import dev.waybill.protocol.Opened;
import dev.waybill.protocol.Operation;
import dev.waybill.protocol.Operation.Create;
import dev.waybill.protocol.Operation.DeleteQueue;
import dev.waybill.protocol.Operation.Detach;
import dev.waybill.protocol.Operation.Inquire;
import dev.waybill.protocol.Operation.PrepareXa;
import dev.waybill.protocol.Operation.RefusePut;
import dev.waybill.protocol.Operation.SetAttributes;
import dev.waybill.protocol.Operation.Settle;
import dev.waybill.protocol.Operation.Shelve;
import dev.waybill.protocol.Operation.Subscribe;
import dev.waybill.protocol.Operation.Unshelve;
import dev.waybill.protocol.Operation.Unsubscribe;
import dev.waybill.protocol.Operation.Xa;
import dev.waybill.protocol.Outcome;
import dev.waybill.protocol.Reason;
import dev.waybill.protocol.Verbs;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Carries out one {@link Operation} of a conversation. */
record Operations(Conversation conversation, int call, int number) {
    private static final int OF_MANAGED_QUEUE = MQOO_INPUT_SHARED | MQOO_BROWSE | MQOO_INQUIRE;

    void run(Operation operation) {
        Engine engine = conversation.engine;
        switch (operation) {
            case Shelve shelve -> {
                conversation.shelve(shelve.key());
                answer(Outcome.OK);
            }
            case Unshelve unshelve -> conversation.unshelve(unshelve.key());
            case PrepareXa prepare -> prepare(prepare);
            case Xa xa
            when xa.step() == Xa.Step.RECOVER ->
                engine.xaOutcomes.recover(branches -> conversation.answers.inquired(call, branches));
            case Xa xa -> engine.xaOutcomes.complete(xa, inFlight());
            case Detach detach -> engine.branches.detach(conversation.standingAt(detach.call()));
            case Settle part ->
                engine.branches.settle(
                        new Standing(part.conversation(), part.epoch(), part.call()),
                        part.commit(),
                        conversation.counted(() -> answer(Outcome.OK)));
            case RefusePut refusal -> conversation.refusePut(call, refusal.options(), refusal.why());
            case Operation.Monitor monitor ->
                conversation.untilOver(Trigger.watch(
                        engine, monitor.initiationQueue(), new Trigger.Monitor(conversation.answers, call)));
            case Create create -> create(create);
            case Subscribe request -> subscribe(request);
            case Unsubscribe end -> engine.subscriptions.unsubscribe(end.name(), this::answer);
            default -> onHandle(operation);
        }
    }

    private void onHandle(Operation operation) {
        Handle handle = conversation.handles.usable(number);
        Outcome refusal = handle == null
                ? conversation.handles.whyNot()
                : check(operation, handle.options, handle.queue.settings.definition());
        if (handle == null || refusal.failed()) answer(refusal);
        else if (operation instanceof SetAttributes set)
            conversation.engine.catalog.define(
                    handle.queue.settings.definition().with(set.values()), this::answer);
        else if (operation instanceof DeleteQueue delete) delete(handle, delete.purge());
        else
            conversation.answers.inquired(
                    call, handle.queue.settings.definition().shown(handle.queue.status()));
    }

    /** Whether a handle with these options may be used so. */
    static Outcome check(Operation operation, int openOptions, Definition object) {
        String name = object.name();
        if (operation instanceof SetAttributes set)
            return (openOptions & MQOO_SET) == 0
                    ? Reason.NOT_OPEN_FOR_SET.because("open " + name + " with MQOO_SET")
                    : object.checkSettable(set.values());
        return operation instanceof Inquire && (openOptions & MQOO_INQUIRE) == 0
                ? Reason.NOT_OPEN_FOR_INQUIRE.because("open " + name + " with MQOO_INQUIRE")
                : Outcome.OK;
    }

    static Outcome notDynamic(String name) {
        return Reason.OPTION_NOT_VALID_FOR_TYPE.because(
                "a close can delete only a permanent dynamic queue, or a temporary one that the handle made; " + name
                        + " is neither");
    }

    private void delete(Handle handle, boolean purge) {
        Catalog catalog = conversation.engine.catalog;
        LocalQueue queue = handle.queue;
        boolean permanent = !queue.isTemporary()
                && !queue.settings.definition().is(Attribute.LOCAL_DEFTYPE, Attribute.LOCAL_DEFTYPE.initial());
        Outcome refusal = permanent
                ? catalog.whyNotDeletable(queue, purge, queue.openers.handles())
                : handle.madeQueue ? Outcome.OK : notDynamic(queue.name());
        if (!refusal.failed()) conversation.handles.close(number);
        if (refusal.failed() || !permanent) {
            answer(refusal);
            return;
        }
        queue.dispatcher.refuseAll(Handles.deleted(queue));
        catalog.delete(queue, this::answer);
    }

    private void create(Create create) {
        Catalog catalog = conversation.engine.catalog;
        Handles handles = conversation.handles;
        Definition definition = new Definition(ObjectType.QLOCAL, create.name(), create.attributes());
        conversation.engine.dynamicNames.take(create.name(), done -> {
            LocalQueue present = catalog.queue(create.name());
            Outcome refusal = conversation.isOver()
                    ? Engine.QUIESCING
                    : present == null || Models.isRepeat(present.settings.definition(), create)
                            ? handles.get(number) == null
                                    ? handles.room()
                                    : Reason.HOBJ_ERROR.because("the handle was used again while its open waited")
                            : Models.taken(create.name());
            if (refusal.failed()) {
                handles.refuse(call, number, refusal);
                done.run();
            } else if (present != null) {
                open(present, create.options(), create.selector(), () -> {});
                done.run();
            } else if (definition.is(Attribute.DEFTYPE, "TEMPDYN")) {
                LocalQueue queue = catalog.createTemporary(definition);
                Handle handle = open(queue, create.options(), create.selector(), () -> catalog.dropTemporary(queue));
                if (handle != null) handle.madeQueue = true;
                done.run();
            } else {
                catalog.define(catalog.placed(definition), defined -> {
                    if (defined.failed()) handles.refuse(call, number, defined);
                    else
                        open(
                                Objects.requireNonNull(catalog.queue(create.name())),
                                create.options(),
                                create.selector(),
                                () -> {});
                    done.run();
                });
            }
        });
    }

    private void subscribe(Subscribe request) {
        Subscriptions subscriptions = conversation.engine.subscriptions;
        Outcome room = conversation.handles.roomFor(number);
        if (room.failed()) {
            conversation.handles.refuse(call, number, room);
            return;
        }
        subscriptions.subscribe(request, (subscription, why) -> {
            if (subscription == null) conversation.handles.refuse(call, number, why);
            else
                open(
                        subscription.queue,
                        subscription.isManaged() ? OF_MANAGED_QUEUE : MQOO_INQUIRE,
                        "",
                        () -> subscriptions.leave(subscription));
        });
    }

    /** Answers the call. If no handle comes of it, {@code onClose} runs at once. */
    private @Nullable Handle open(LocalQueue queue, int options, String selector, Runnable onClose) {
        Handles handles = conversation.handles;
        Outcome outcome = conversation.isOver() ? Engine.QUIESCING : handles.tryOpen(number, queue, options, selector);
        Handle handle = outcome.failed() ? null : handles.get(number);
        if (handle == null) {
            onClose.run();
            handles.refuse(call, number, outcome);
        } else {
            handle.onClose = onClose;
            if (call != Verbs.NO_ANSWER) conversation.answers.opened(call, new Opened(false, false));
        }
        return handle;
    }

    private void prepare(PrepareXa prepare) {
        UnitOfWork work = conversation.takeWorkUnlessRefused(call);
        if (work == null) return;
        if (work.size() == 0 && !prepare.decides()) conversation.backout(work, () -> answer(Engine.READ_ONLY));
        else conversation.engine.xaOutcomes.prepare(prepare, conversation.standingAt(call), work, inFlight());
    }

    private Consumer<Outcome> inFlight() {
        Runnable landed = conversation.counted(() -> {});
        return outcome -> {
            landed.run();
            answer(outcome);
        };
    }

    private void answer(Outcome outcome) {
        conversation.answer(call, outcome);
    }
}
