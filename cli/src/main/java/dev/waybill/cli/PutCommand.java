package dev.waybill.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.waybill.admin.Json;
import dev.waybill.client.MqException;
import dev.waybill.client.QueueManager;
import dev.waybill.protocol.Field;
import dev.waybill.protocol.Limits;
import dev.waybill.protocol.Message;
import dev.waybill.protocol.Mqi;
import dev.waybill.protocol.Reason;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.CharsetDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "put", description = "Put one UTF-8 text message for each line of standard input, or whole files.")
final class PutCommand extends Subcommand {
    @Parameters(index = "0", paramLabel = "QUEUE", description = "The queue's name. Letter case matters.")
    String queue = "";

    @Option(
            names = "--file",
            paramLabel = "FILE",
            description = "Put the file as one message of bytes, and read no input. More files may follow.")
    List<Path> files = new ArrayList<>();

    // So that a shell pattern may follow --file, and the queue's name may too.
    @Parameters(index = "1..*", hidden = true)
    List<Path> moreFiles = new ArrayList<>();

    @Option(names = "--text", description = "Put the files as UTF-8 text messages.")
    boolean text;

    @Mixin
    final MessageOptions options = new MessageOptions();

    @Mixin
    final UrlOption url = new UrlOption();

    @Option(names = "--json", description = "Print how many messages were put, as a JSON object.")
    boolean json;

    private final CharsetDecoder strictUtf8 = UTF_8.newDecoder();

    @Override
    public Integer call() throws Failure, MqException {
        if (files.isEmpty() && !moreFiles.isEmpty()) {
            throw misuse("'" + moreFiles.get(0) + "' is not expected: messages come from standard input or --file");
        }
        options.check(this);
        try (QueueManager queueManager = url.connect()) {
            PutBatch batch = new PutBatch(queueManager, queueManager.open(queue, Mqi.MQOO_OUTPUT), Mqi.MQPMO_NONE);
            try {
                putAll(batch);
            } catch (Failure | MqException e) {
                throw new Failure(e.getMessage() + "; " + batch.progress());
            }
            if (json)
                out().line(Json.object(object -> object.writeStringProperty("queue", queue)
                                .writeNumberProperty("put", batch.committed())))
                        .flush();
        }
        return 0;
    }

    private void putAll(PutBatch batch) throws Failure, MqException {
        try {
            if (files.isEmpty()) putLines(batch);
            for (Path file : files) putFile(file, batch);
            for (Path file : moreFiles) putFile(file, batch);
        } catch (Failure badInput) {
            // What came before the fault is put, however the input happened to fall into batches.
            batch.commit();
            throw badInput;
        }
        batch.commit();
    }

    private void putLines(PutBatch batch) throws Failure, MqException {
        InputLines lines = new InputLines(in(), batch::commit);
        for (byte[] line; (line = lines.next()) != null; ) batch.add(textMessage(line, () -> "line " + lines.number()));
    }

    private void putFile(Path file, PutBatch batch) throws Failure, MqException {
        byte[] body;
        try (InputStream stream = Files.newInputStream(file)) {
            body = stream.readNBytes(Limits.MAX_BODY_BYTES + 1);
        } catch (IOException e) {
            throw Failure.unreadable(file, e);
        }
        if (body.length > Limits.MAX_BODY_BYTES) {
            throw new Failure(Reason.MSG_TOO_BIG_FOR_Q_MGR
                    .because(file + " is longer than any message, " + Limits.MAX_BODY_BYTES + " bytes; split it")
                    .toString());
        }
        batch.add(
                text
                        ? textMessage(body, file::toString)
                        : options.newMessage().body(body).build());
    }

    private Message textMessage(byte[] body, Supplier<String> origin) throws Failure {
        ByteBuffer bytes = ByteBuffer.wrap(body);
        try {
            strictUtf8.decode(bytes);
        } catch (CharacterCodingException e) {
            throw new Failure(origin.get() + " is not UTF-8 at byte " + (bytes.position() + 1)
                    + "; convert it, or put it as bytes with --file");
        }
        return options.newMessage()
                .set(Field.FORMAT, Mqi.MQFMT_STRING)
                .body(body)
                .build();
    }
}
