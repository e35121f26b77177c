package dev.waybill.cli;

import dev.waybill.client.MqException;
import dev.waybill.client.QueueHandle;
import dev.waybill.client.QueueManager;
import dev.waybill.protocol.Delivery;
import dev.waybill.protocol.GetOptions;
import dev.waybill.protocol.Mqi;
import dev.waybill.protocol.Reason;
import dev.waybill.protocol.Verbs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "unload", description = "Copy a queue's messages to a new file, with every field, for waybill load.")
final class UnloadCommand extends Subcommand {
    private static final int BATCH_MESSAGES = 1000;
    private static final int BATCH_BYTES = 16 << 20;

    @Parameters(index = "0", paramLabel = "QUEUE", description = "The queue's name. Letter case matters.")
    String queue = "";

    @Parameters(index = "1", paramLabel = "FILE")
    Path path = Path.of("");

    @Option(
            names = "--selector",
            paramLabel = "SELECTOR",
            description = "Only the messages that this Jakarta Messaging selector picks.")
    @Nullable
    String selector;

    @Option(names = "--remove", description = "Remove each message from the queue, once it is synced to the file.")
    boolean remove;

    @Mixin
    final UrlOption url = new UrlOption();

    private long written;
    private long removed;

    @Override
    public Integer call() throws Failure, MqException {
        if (Files.exists(path)) throw new Failure(path + " is there already; give a new file");
        try (QueueManager queueManager = url.connect()) {
            QueueHandle handle = queueManager.open(
                    queue, Verbs.NOT_A_MODEL | (remove ? Mqi.MQOO_INPUT_SHARED : Mqi.MQOO_BROWSE), selector);
            try (MessageFile.Writer file = new MessageFile.Writer(path)) {
                while (unloadBatch(queueManager, handle, file)) removed = remove ? written : 0;
                file.finish();
            } catch (IOException e) {
                throw new Failure(Failure.unwritable(path, e).getMessage() + progress());
            } catch (MqException e) {
                throw new Failure(e.getMessage() + progress());
            }
        }
        out().line(Failure.messages(written) + (remove ? " moved to " : " copied to ") + path)
                .flush();
        return 0;
    }

    private boolean unloadBatch(QueueManager queueManager, QueueHandle handle, MessageFile.Writer file)
            throws IOException, MqException {
        GetOptions options = GetOptions.of(Mqi.MQGMO_SYNCPOINT);
        long first = written;
        try {
            Delivery got;
            for (long bytes = 0;
                    written - first < BATCH_MESSAGES
                            && bytes < BATCH_BYTES
                            && (got = remove ? handle.get(options) : handle.browseNext(0)) != null;
                    written++) {
                file.add(got.again().build());
                bytes += got.message().length();
            }
        } catch (MqException e) {
            if (e.reason() != Reason.SYNCPOINT_LIMIT_REACHED || written == first) throw e;
        }
        if (remove) {
            file.sync();
            queueManager.commit();
        }
        return written > first;
    }

    private String progress() {
        return removed == 0 && (!remove || written == 0)
                ? ""
                : "; keep " + path + ", which has at least the " + removed
                        + " messages that were removed, and load it with --partial";
    }
}
