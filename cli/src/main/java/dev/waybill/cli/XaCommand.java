package dev.waybill.cli;

import dev.waybill.admin.Json;
import dev.waybill.client.MqException;
import dev.waybill.client.QueueManager;
import dev.waybill.client.XaBranches;
import dev.waybill.protocol.BranchId;
import java.util.Map;
import javax.transaction.xa.XAException;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "xa",
        description = "List the XA branches that are in doubt, or end one for a transaction manager that never will.")
final class XaCommand extends Subcommand {
    static final class Action {
        @Option(names = "--commit", paramLabel = "XID", description = "Commit a prepared branch.")
        @Nullable
        String commit;

        @Option(names = "--backout", paramLabel = "XID", description = "Back out a prepared branch.")
        @Nullable
        String backout;

        @Option(
                names = "--forget",
                paramLabel = "XID",
                description = "Forget a branch that was committed or backed out by hand.")
        @Nullable
        String forget;
    }

    @Mixin
    final UrlOption url = new UrlOption();

    @ArgGroup
    Action action = new Action();

    @Option(names = "--json", description = "Print each branch as a JSON object.")
    boolean json;

    @Override
    public Integer call() throws Failure, MqException {
        BranchId commit = parse(action.commit);
        BranchId backout = parse(action.backout);
        BranchId forget = parse(action.forget);
        try (QueueManager queueManager = url.connect()) {
            XaBranches branches = queueManager.xaResource();
            if (commit != null) branches.force(commit, true);
            if (backout != null) branches.force(backout, false);
            if (forget != null) branches.forget(forget);
            for (Map.Entry<BranchId, XaBranches.State> branch :
                    branches.inDoubt().entrySet()) {
                String xid = branch.getKey().toString();
                String state = branch.getValue().name();
                out().line(
                                json
                                        ? Json.object(object -> object.writeStringProperty("xid", xid)
                                                .writeStringProperty("state", state))
                                        : xid + " " + state);
            }
        } catch (XAException e) {
            throw new Failure(String.valueOf(e.getMessage()));
        }
        out().flush();
        return 0;
    }

    private @Nullable BranchId parse(@Nullable String xid) {
        try {
            return xid == null ? null : BranchId.parse(xid);
        } catch (IllegalArgumentException e) {
            throw misuse(e.getMessage() + ", as waybill xa prints it");
        }
    }
}
