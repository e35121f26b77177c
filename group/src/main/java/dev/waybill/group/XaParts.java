package dev.waybill.group;

import dev.waybill.engine.LogRecord.Standing;
import dev.waybill.protocol.Outcome;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Which sites have the parts of the XA branches that this member's clients are working on. Any of them may complete one. */
final class XaParts {
    /** One that is forgotten, or that was completed by way of another member, only settles later. */
    private static final int MOST_PREPARED = 10_000;

    /** @param ownersKeys where its conversation lists what it has shelved */
    record Shelved(List<Site> sites, Outcome refusal, Set<Long> ownersKeys) {}

    record Prepared(Standing branch, List<Site> sites) {}

    private final Map<Long, Shelved> shelf = new HashMap<>();
    private final Map<String, Prepared> prepared = new LinkedHashMap<>();

    void shelve(long key, Shelved work) {
        shelf.put(key, work);
        work.ownersKeys.add(key);
    }

    @Nullable
    Shelved unshelve(long key) {
        Shelved work = shelf.remove(key);
        if (work != null) work.ownersKeys.remove(key);
        return work;
    }

    void prepared(String xid, Prepared parts) {
        if (parts.sites.isEmpty()) return;
        if (prepared.size() == MOST_PREPARED)
            prepared.remove(prepared.keySet().iterator().next());
        prepared.put(xid, parts);
    }

    @Nullable
    Prepared completed(String xid) {
        return prepared.remove(xid);
    }
}
