package dev.waybill.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.waybill.fuzz.Fuzzer;
import dev.waybill.fuzz.Messages;
import dev.waybill.protocol.Message;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

class MessageFileFuzzTest extends Fuzzer {
    @Override
    protected List<byte[]> seeds() throws IOException {
        Path file = Files.createTempDirectory("waybill-fuzz").resolve("seed");
        try (MessageFile.Writer writer = new MessageFile.Writer(file)) {
            for (Message message : Messages.ALL.subList(0, 2)) writer.add(message);
            writer.finish();
            return List.of(Files.readAllBytes(file));
        } finally {
            Files.delete(file);
            Files.delete(file.getParent());
        }
    }

    @Override
    protected boolean parse(byte[] input) {
        try (MessageFile.Reader reader = new MessageFile.Reader(new ByteArrayInputStream(input))) {
            for (Message next; (next = reader.next()) != null; )
                assertThat(Message.parse(next.encoded()).length()).isLessThan(input.length);
            return true;
        } catch (IOException e) {
            assertThat(e).hasMessageStartingWith("it ");
            return false;
        }
    }
}
