package dev.waybill.store;

/** Counts the bytes of a copy that has several parts, each of a size that is only estimated until it is reached. */
public final class Tally {
    @FunctionalInterface
    public interface Progress {
        void copied(long bytes, long ofBytes);
    }

    private final Progress progress;
    private long copiedBytes;
    private long leftBytes;

    public Tally(Progress progress) {
        this.progress = progress;
    }

    public Part part(long estimatedBytes) {
        Part part = new Part();
        part.expect(estimatedBytes);
        return part;
    }

    public final class Part {
        private long left;

        private Part() {}

        public void copied(long bytes) {
            copiedBytes += bytes;
            expect(Math.max(0, left - bytes));
        }

        /** Makes some of what is to come a part of its own. */
        public Part share(long bytes) {
            Part share = new Part();
            share.left = Math.min(bytes, left);
            left -= share.left;
            return share;
        }

        /** Corrects how much is still to come. */
        public void expect(long bytes) {
            leftBytes += bytes - left;
            left = bytes;
            if (copiedBytes > 0) progress.copied(copiedBytes, copiedBytes + leftBytes);
        }
    }
}
