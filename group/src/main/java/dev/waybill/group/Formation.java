package dev.waybill.group;

import dev.waybill.store.Folder;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.slf4j.LoggerFactory;

/** How a data folder comes to belong to a group. A group is formed only when every member has an empty one. */
final class Formation {
    private static final int LOOK_MILLIS = 50;
    private static final long REMINDER_NANOS = TimeUnit.SECONDS.toNanos(10);

    private Formation() {}

    /** Waits until the group's founders are known, and has the folder remember them. */
    static Identity join(Identity identity, Folder folder, List<String> members, Roster roster) throws IOException {
        for (long remindAt = System.nanoTime() + REMINDER_NANOS / 5; !identity.isFormed(); ) {
            checkWelcome(identity, members, roster);
            List<Roster.Status> heard =
                    members.stream().map(roster::of).filter(Objects::nonNull).toList();
            List<String> founders = heard.stream()
                    .map(Roster.Status::founders)
                    .filter(seats -> !seats.isEmpty())
                    .findAny()
                    .orElse(List.of());
            // One member founds it, so that differing lists of members cannot make two groups.
            if (founders.isEmpty()
                    && heard.size() == members.size()
                    && identity.name().equals(members.get(0))) {
                founders = heard.stream().map(Roster.Status::seat).toList();
            }
            if (!founders.isEmpty()) return new Identity(identity.group(), identity.seat(), founders).writeTo(folder);
            if (System.nanoTime() - remindAt > 0) {
                remindAt = System.nanoTime() + REMINDER_NANOS;
                List<String> absent =
                        members.stream().filter(name -> roster.of(name) == null).toList();
                if (!absent.isEmpty())
                    LoggerFactory.getLogger(Formation.class)
                            .info("A new group needs all its members; waiting for {}", absent);
            }
            if (!Threads.pause(LOOK_MILLIS)) throw new InterruptedIOException();
        }
        return identity;
    }

    /** For a member that knows its group, and has waited a while to serve. */
    static String whyNotReady(String self, int members, List<String> silent, boolean hasHeardALeader, String awaited) {
        if (hasHeardALeader) return "Catching up with the group; waiting for " + awaited;
        if (2 * silent.size() >= members)
            return "Waiting for a majority of the group; there is no answer from " + silent;
        return "The group answers, but no leader has reached " + self
                + ". A majority of the voters must be up, and a new or emptied member has no vote yet. If the group has a leader, DISPLAY GROUP there must show this member at this address, so it may need DEFINE MEMBER or ALTER MEMBER";
    }

    /** Throws if most of the members show that this one does not belong with them. */
    static void checkWelcome(Identity identity, List<String> members, Roster roster) throws GroupException {
        int majority = members.size() / 2 + 1;
        List<String> objections = List.copyOf(roster.objections().values());
        if (objections.size() >= majority) throw new GroupException(objections.get(0));
        long strangers = members.stream()
                .map(roster::of)
                .filter(status -> status != null
                        && !status.founders().isEmpty()
                        && !status.founders().equals(identity.founders()))
                .count();
        if (identity.isFormed() && strangers >= majority) {
            throw new GroupException("this data folder belongs to another group that was also called "
                    + identity.group() + "; check --data");
        }
    }
}
