package dev.waybill.protocol;

import dev.waybill.protocol.Operation.Create;
import dev.waybill.protocol.Operation.DeleteQueue;
import dev.waybill.protocol.Operation.Detach;
import dev.waybill.protocol.Operation.Inquire;
import dev.waybill.protocol.Operation.OpenModel;
import dev.waybill.protocol.Operation.PrepareXa;
import dev.waybill.protocol.Operation.RefusePut;
import dev.waybill.protocol.Operation.SetAttributes;
import dev.waybill.protocol.Operation.Settle;
import dev.waybill.protocol.Operation.Shelve;
import dev.waybill.protocol.Operation.Subscribe;
import dev.waybill.protocol.Operation.Unshelve;
import dev.waybill.protocol.Operation.Unsubscribe;
import dev.waybill.protocol.Operation.Xa;
import java.util.List;

/** An operation in a frame: its kind's name, then its fields. */
final class OperationCodec {
    private static final List<Xa.Step> STEPS = List.of(Xa.Step.values());

    private OperationCodec() {}

    static Encoder encode(Operation operation, Encoder out) {
        out.putString(operation.getClass().getSimpleName());
        if (operation instanceof OpenModel open)
            return out.putString(open.model())
                    .putString(open.dynamicName())
                    .putInt(open.options())
                    .putString(open.selector());
        if (operation instanceof Subscribe sub) {
            put(sub.topic(), out).putString(sub.name()).putInt(sub.options());
            return out.putString(sub.selector()).putString(sub.destination()).putString(sub.notFrom());
        }
        if (operation instanceof Unsubscribe end) return out.putString(end.name());
        if (operation instanceof DeleteQueue delete) return out.putBoolean(delete.purge());
        if (operation instanceof SetAttributes set) return out.putStrings(set.values());
        if (operation instanceof Xa xa)
            return out.putByte(STEPS.indexOf(xa.step())).putString(xa.xid()).putInt(xa.timeoutSeconds());
        if (operation instanceof Create create)
            return out.putString(create.name())
                    .putStrings(create.attributes())
                    .putInt(create.options())
                    .putString(create.selector());
        if (operation instanceof RefusePut refusal)
            return Frame.putOutcome(out.putInt(refusal.options()), refusal.why());
        if (operation instanceof Operation.Monitor monitor)
            return out.putString(monitor.structure()).putString(monitor.initiationQueue());
        if (operation instanceof Shelve shelve) return out.putLong(shelve.key());
        if (operation instanceof Unshelve unshelve) return out.putLong(unshelve.key());
        if (operation instanceof PrepareXa prepare)
            return out.putString(prepare.xid()).putBoolean(prepare.decides());
        if (operation instanceof Detach detach) return out.putInt(detach.call());
        if (operation instanceof Settle settle)
            return out.putLong(settle.conversation())
                    .putInt(settle.epoch())
                    .putInt(settle.call())
                    .putBoolean(settle.commit());
        return out;
    }

    static Operation decode(Decoder in) {
        return switch (in.getString()) {
            case "OpenModel" -> new OpenModel(in.getString(), in.getString(), in.getInt(), in.getString());
            case "Subscribe" ->
                new Subscribe(topic(in), in.getString(), in.getInt(), in.getString(), in.getString(), in.getString());
            case "Unsubscribe" -> new Unsubscribe(in.getString());
            case "DeleteQueue" -> new DeleteQueue(in.getBoolean());
            case "Inquire" -> new Inquire();
            case "SetAttributes" -> new SetAttributes(in.getStrings());
            case "Xa" -> new Xa(step(in.getByte()), in.getString(), in.getInt());
            case "Create" -> new Create(in.getString(), in.getStrings(), in.getInt(), in.getString());
            case "RefusePut" -> new RefusePut(in.getInt(), Frame.getOutcome(in));
            case "Monitor" -> new Operation.Monitor(in.getString(), in.getString());
            case "Shelve" -> new Shelve(in.getLong());
            case "Unshelve" -> new Unshelve(in.getLong());
            case "PrepareXa" -> new PrepareXa(in.getString(), in.getBoolean());
            case "Detach" -> new Detach(in.getInt());
            case "Settle" -> new Settle(in.getLong(), in.getInt(), in.getInt(), in.getBoolean());
            default -> throw new MalformedException("an operation of unknown kind");
        };
    }

    static Encoder put(Topic topic, Encoder out) {
        return out.putString(topic.objectName()).putString(topic.string());
    }

    static Topic topic(Decoder in) {
        return new Topic(in.getString(), in.getString());
    }

    private static Xa.Step step(int number) {
        if (number < 0 || number >= STEPS.size()) throw new MalformedException("an XA step of unknown kind");
        return STEPS.get(number);
    }
}
