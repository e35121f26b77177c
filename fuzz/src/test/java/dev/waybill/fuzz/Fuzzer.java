package dev.waybill.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.provider.MethodSource;

/** One parser, which must take any bytes or refuse them in the way that its callers expect. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
public abstract class Fuzzer {
    private static final byte[] EDGES = {0, 1, 0x7F, (byte) 0x80, (byte) 0xFF, '\'', '(', '<'};

    /** Inputs that are well formed. */
    protected abstract List<byte[]> seeds() throws Exception;

    /** Returns whether the input was taken. Whatever this throws is a finding. */
    protected abstract boolean parse(byte[] input) throws Exception;

    /** Fewer where each takes a queue manager. */
    protected int mutants() {
        return 3000;
    }

    /** Replays the seeds and the inputs that once failed or, given JAZZER_FUZZ=1, searches on from them. */
    @MethodSource("seeds")
    @FuzzTest
    public void fuzz(byte[] input) throws Exception {
        if (input != null) parse(input);
    }

    @Test
    public void seedsAreTakenAndTheirMutantsAreTakenOrRefused() throws Exception {
        List<byte[]> seeds = seeds();
        for (byte[] seed : seeds)
            assertThat(parse(seed.clone())).as("seed %d", seeds.indexOf(seed)).isTrue();
        Random random = new Random(1);
        int refused = 0;
        for (int i = 0; i < mutants(); i++) {
            byte[] mutant = mutated(seeds.get(i % seeds.size()), random);
            try {
                if (!parse(mutant.clone())) refused++;
            } catch (Exception | Error e) {
                throw new AssertionError("on " + HexFormat.of().formatHex(mutant), e);
            }
        }
        assertThat(refused).isPositive();
    }

    private static byte[] mutated(byte[] seed, Random random) {
        byte[] mutant = Arrays.copyOf(seed, random.nextInt(8) == 0 ? 1 + random.nextInt(seed.length) : seed.length);
        for (int changes = 1 + random.nextInt(3); changes > 0; changes--)
            mutant[random.nextInt(mutant.length)] =
                    random.nextBoolean() ? EDGES[random.nextInt(EDGES.length)] : (byte) random.nextInt();
        return mutant;
    }
}
