package dev.waybill.group;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.protocol.Ids;
import dev.waybill.store.Folder;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.UUID;

/**
 * Who a data folder is in its group.
 *
 * @param seat the member's name and a number drawn when the folder was made. Raft knows members by seat, so one that
 *     lost its disk is a stranger with no vote until the leader has brought it up to date
 * @param founders the seats with which the group was formed, which tell it from any other; none before it has been
 */
public record Identity(String group, String seat, List<String> founders) {
    public static final String FILE = "member";

    private static final String FORMAT = "Waybill member, format 1";
    private static final char SEPARATOR = '@';

    /** Reads the folder's identity, or gives it one. */
    static Identity of(Folder folder, String group, String name) throws IOException {
        if (!folder.list().contains(FILE)) {
            return new Identity(group, newSeat(name), List.of()).writeTo(folder);
        }
        Identity found = read(folder);
        if (found.group.equals(group) && found.name().equals(name)) return found;
        throw new GroupException(
                found.describe(folder) + ", not " + name + " of " + group + "; correct --name, --group or --data");
    }

    /** Refuses a member's folder, which may hold units of work that only its group can settle. */
    public static void checkNone(Folder folder) throws IOException {
        if (folder.list().contains(FILE))
            throw new GroupException(read(folder).describe(folder) + "; start it with --group");
    }

    /**
     * Makes an empty folder the same member's, in a new seat. It keeps the founders, so it has no vote until the group
     * gives it one, and can never help to form an empty group.
     */
    public static void reseat(Folder from, Folder to) throws IOException {
        Identity old = read(from);
        new Identity(old.group, newSeat(old.name()), old.founders).writeTo(to);
    }

    /** The same member as the sole founder of a group that no member of this one belongs to. */
    Identity refounded() {
        String founder = newSeat(name());
        return new Identity(group, founder, List.of(founder));
    }

    private static String newSeat(String name) {
        return name + SEPARATOR + Long.toHexString(Ids.uniqueNumber());
    }

    static String nameOf(String seat) {
        return seat.substring(0, seat.indexOf(SEPARATOR));
    }

    static List<String> seats(String text) {
        return text.isEmpty() ? List.of() : List.of(text.split(" ", -1));
    }

    String name() {
        return nameOf(seat);
    }

    boolean isFormed() {
        return !founders.isEmpty();
    }

    /** An id for a part of this group, that no other group's has. */
    UUID idOf(String part) {
        return UUID.nameUUIDFromBytes((founders + part).getBytes(UTF_8));
    }

    Identity writeTo(Folder folder) throws IOException {
        try (Folder.File file = folder.create(FILE + ".new")) {
            file.write(
                    ByteBuffer.wrap(String.join("\n", FORMAT, group, seat, String.join(" ", founders), "")
                            .getBytes(UTF_8)),
                    0);
            file.sync();
        }
        folder.rename(FILE + ".new", FILE);
        folder.sync();
        return this;
    }

    private String describe(Folder folder) {
        return folder.pathOf(FILE) + " says that this data folder belongs to " + name() + " of " + group;
    }

    static Identity read(Folder folder) throws IOException {
        ByteBuffer bytes;
        try (Folder.File file = folder.open(FILE)) {
            bytes = ByteBuffer.allocate(Math.toIntExact(file.size()));
            file.read(bytes, 0);
        }
        List<String> lines = new String(bytes.array(), UTF_8).lines().toList();
        if (lines.size() != 4 || !lines.get(0).equals(FORMAT) || lines.get(2).indexOf(SEPARATOR) < 0) {
            throw new GroupException(folder.pathOf(FILE) + " is damaged, or is from a later release");
        }
        return new Identity(lines.get(1), lines.get(2), seats(lines.get(3)));
    }
}
