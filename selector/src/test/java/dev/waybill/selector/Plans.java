package dev.waybill.selector;

/** Answers for one message what the engine's indexes answer for a queue. */
final class Plans {
    private Plans() {}

    static boolean proposes(Plan plan, Fields message) {
        if (plan instanceof Plan.AnyOf any) return any.branches().stream().anyMatch(each -> proposes(each, message));
        if (plan instanceof Plan.AllOf all) return all.branches().stream().allMatch(each -> proposes(each, message));
        if (plan instanceof Plan.Lookup lookup) {
            long key = lookup.index().keyOf(message);
            return key != IndexKey.NONE && lookup.low() <= key && key <= lookup.high();
        }
        return true;
    }
}
