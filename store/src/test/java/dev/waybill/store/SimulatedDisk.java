package dev.waybill.store;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.EOFException;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.NoSuchFileException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Consumer;

/**
 * A disk that promises only what was synced. At a power cut, each unsynced sector and each unsynced change to a folder
 * survives or not by itself, so writes are lost, torn and reordered.
 */
final class SimulatedDisk {
    static final class Stopped extends IOException {
        private static final long serialVersionUID = 1L;
    }

    private static final int SECTOR_BYTES = 512;

    final SimulatedFolder log = new SimulatedFolder("log");
    final SimulatedFolder queues = new SimulatedFolder("queues");

    /** Whether a file's sync does anything, so that a test can show that the checks notice when it does not. */
    boolean syncs = true;

    private long capacityBytes = Long.MAX_VALUE;

    private final Random random;
    private Runnable beforeRead = () -> {};
    private long changesLeft = Long.MAX_VALUE;

    SimulatedDisk(Random random) {
        this.random = random;
    }

    /** Fails every write, sync and change of name after so many more. */
    void stopAfter(long changes) {
        changesLeft = changes;
    }

    /** As if another program had taken the rest, or given it back. */
    void leaveFree(long bytes) {
        capacityBytes = usedBytes() + bytes;
    }

    void leaveUnlimited() {
        capacityBytes = Long.MAX_VALUE;
    }

    /** In a log file or a body file. */
    void flipABit() throws IOException {
        SimulatedFolder folder =
                random.nextBoolean() && !FileKind.BODIES.numbersIn(queues).isEmpty() ? queues : log;
        List<String> names = folder.list().stream()
                .filter(name -> name.matches("(log|bodies)-\\d+"))
                .toList();
        byte[] bytes = folder.bytesOf(names.get(random.nextInt(names.size())));
        bytes[random.nextInt(random.nextInt(4) == 0 ? 200 : bytes.length)] ^= (byte) (1 << random.nextInt(8));
    }

    private long usedBytes() {
        return log.totalBytes() + queues.totalBytes();
    }

    /** Lets a test work while something reads. Its own reads do not run it again. */
    void beforeEachRead(Runnable action) {
        beforeRead = action;
    }

    void cutPower() {
        log.cutPower();
        queues.cutPower();
    }

    private void change() throws Stopped {
        if (changesLeft-- <= 0) throw new Stopped();
    }

    final class SimulatedFolder implements Folder {
        private final String path;
        private final List<Consumer<Map<String, SimulatedFile>>> unsynced = new ArrayList<>();
        private final Map<String, SimulatedFile> durable = new TreeMap<>();
        private Map<String, SimulatedFile> names = new TreeMap<>();

        SimulatedFolder(String path) {
            this.path = path;
        }

        /** A file's own bytes, to damage. */
        byte[] bytesOf(String name) {
            return names.get(name).bytes;
        }

        /** Flips a bit of some text, and returns the name of the file that had it. */
        String damage(String text) {
            for (String name : list()) {
                int at = new String(bytesOf(name), ISO_8859_1).indexOf(text);
                if (at < 0) continue;
                bytesOf(name)[at] ^= 1;
                return name;
            }
            throw new AssertionError("no file has " + text);
        }

        private long totalBytes() {
            return names.values().stream().mapToLong(file -> file.bytes.length).sum();
        }

        long bytesOutsideReserve() {
            return names.keySet().stream()
                    .filter(name -> !name.startsWith("reserve"))
                    .mapToLong(name -> bytesOf(name).length)
                    .sum();
        }

        @Override
        public File create(String name) throws IOException {
            SimulatedFile file = new SimulatedFile();
            rearrange(files -> files.put(name, file));
            return file.open(false);
        }

        @Override
        public File open(String name) throws IOException {
            return find(name).open(false);
        }

        @Override
        public File openForBlocks(String name) throws IOException {
            return find(name).open(true);
        }

        @Override
        public List<String> list() {
            return List.copyOf(names.keySet());
        }

        @Override
        public void rename(String from, String to) throws IOException {
            SimulatedFile file = find(from);
            rearrange(files -> {
                files.values().remove(file);
                files.put(to, file);
            });
        }

        @Override
        public void delete(String name) throws IOException {
            rearrange(files -> files.remove(name));
        }

        @Override
        public void sync() throws IOException {
            change();
            unsynced.forEach(edit -> edit.accept(durable));
            unsynced.clear();
        }

        @Override
        public long freeBytes() {
            return capacityBytes == Long.MAX_VALUE ? capacityBytes : capacityBytes - usedBytes();
        }

        @Override
        public String pathOf(String name) {
            return path + "/" + name;
        }

        private SimulatedFile find(String name) throws IOException {
            if (!names.containsKey(name)) throw new NoSuchFileException(pathOf(name));
            return names.get(name);
        }

        private void rearrange(Consumer<Map<String, SimulatedFile>> edit) throws IOException {
            change();
            edit.accept(names);
            unsynced.add(edit);
        }

        private void cutPower() {
            unsynced.stream().filter(edit -> random.nextBoolean()).forEach(edit -> edit.accept(durable));
            unsynced.clear();
            names = new TreeMap<>(durable);
            names.values().forEach(SimulatedFile::cutPower);
        }
    }

    private final class SimulatedFile {
        byte[] bytes = {};

        /** What each sector that was written since the last sync held before. */
        final Map<Integer, byte[]> overwritten = new TreeMap<>();

        int syncedLength;

        void cutPower() {
            double kept = List.of(0.0, 0.5, 0.9, 1.0).get(random.nextInt(4));
            overwritten.forEach((at, old) -> {
                if (random.nextDouble() >= kept)
                    System.arraycopy(old, 0, bytes, at, Math.min(old.length, bytes.length - at));
            });
            overwritten.clear();
            if (random.nextBoolean()) bytes = Arrays.copyOf(bytes, random.nextInt(syncedLength, bytes.length + 1));
            syncedLength = bytes.length;
        }

        Folder.File open(boolean blocksOnly) {
            return new Folder.File() {
                private boolean closed;

                @Override
                public void read(ByteBuffer into, long offset) throws IOException {
                    Runnable action = beforeRead;
                    beforeRead = () -> {};
                    action.run();
                    beforeRead = action;
                    if (closed) throw new IllegalStateException("a read of a closed file");
                    if (offset + into.remaining() > bytes.length) throw new EOFException();
                    into.put(bytes, (int) offset, into.remaining());
                }

                @Override
                public void write(ByteBuffer from, long offset) throws IOException {
                    if (blocksOnly
                            && (offset | from.remaining() | from.alignmentOffset(from.position(), Folder.BLOCK_BYTES))
                                            % Folder.BLOCK_BYTES
                                    != 0) {
                        throw new IllegalStateException("an unaligned write");
                    }
                    change();
                    int end = (int) offset + from.remaining();
                    if (end - bytes.length > log.freeBytes()) {
                        bytes = Arrays.copyOf(bytes, (int) (bytes.length + log.freeBytes()));
                        throw new IOException("No space left on device");
                    }
                    if (end > bytes.length) bytes = Arrays.copyOf(bytes, end);
                    for (int at = (int) offset / SECTOR_BYTES * SECTOR_BYTES; at < end; at += SECTOR_BYTES) {
                        overwritten.putIfAbsent(at, Arrays.copyOfRange(bytes, at, at + SECTOR_BYTES));
                    }
                    from.get(bytes, (int) offset, from.remaining());
                }

                @Override
                public void sync() throws IOException {
                    change();
                    if (!syncs) return;
                    overwritten.clear();
                    syncedLength = bytes.length;
                }

                @Override
                public long size() {
                    return bytes.length;
                }

                @Override
                public void close() {
                    closed = true;
                }
            };
        }
    }
}
