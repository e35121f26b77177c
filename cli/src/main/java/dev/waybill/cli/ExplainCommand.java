package dev.waybill.cli;

import dev.waybill.admin.Json;
import dev.waybill.protocol.Reason;
import dev.waybill.selector.IndexKey;
import dev.waybill.selector.InvalidSelector;
import dev.waybill.selector.Plan;
import dev.waybill.selector.Selector;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.core.JsonGenerator;

@Command(name = "explain", description = "Show which indexes would serve a selector. It needs no queue manager.")
final class ExplainCommand extends Subcommand {
    @Parameters(paramLabel = "SELECTOR", description = "Such as \"region = 'EU' AND total > 100\".")
    String selector = "";

    @Option(names = "--json", description = "Print the plan as a JSON object.")
    boolean json;

    @Override
    public Integer call() throws Failure {
        Plan plan;
        try {
            plan = Selector.parse(selector).plan();
        } catch (InvalidSelector e) {
            throw new Failure(Reason.SELECTOR_SYNTAX_ERROR
                    .because(String.valueOf(e.getMessage()))
                    .toString());
        }
        out().line(
                        json
                                ? Json.object(object -> write(object, plan))
                                : lines(plan).collect(Collectors.joining("\n")))
                .flush();
        return 0;
    }

    private static Stream<String> lines(Plan plan) {
        if (plan instanceof Plan.Lookup lookup) {
            IndexKey index = lookup.index();
            return Stream.of((lookup.low() == lookup.high() ? "One key" : "A range") + " in the index on "
                    + (index.prefixLength() == 0 ? "" : "the first " + index.prefixLength() + " characters of ")
                    + index.field());
        }
        if (plan instanceof Plan.Scan)
            return Stream.of(
                    "A scan: each consumer tests every message once. To use an index, compare a bare property with a literal, in every part of an OR.");
        if (branchesOf(plan).isEmpty()) return Stream.of("Nothing: no message can match.");
        // A number has a key for each of its types, which would read as the same line twice.
        List<List<String>> branches = branchesOf(plan).stream()
                .map(branch -> lines(branch).toList())
                .distinct()
                .toList();
        if (branches.size() == 1 && plan instanceof Plan.AnyOf)
            return branches.get(0).stream()
                    .map(line -> line.replaceFirst("^One key", branchesOf(plan).size() + " keys")
                            .replaceFirst("^A range", branchesOf(plan).size() + " ranges"));
        return Stream.concat(
                Stream.of(plan instanceof Plan.AllOf ? "Messages in all of:" : "Messages in any of:"),
                branchesOf(plan).stream().flatMap(ExplainCommand::lines).map(line -> "  " + line));
    }

    private static void write(JsonGenerator json, Plan plan) {
        if (plan instanceof Plan.Lookup lookup)
            json.writeStringProperty("step", lookup.low() == lookup.high() ? "key" : "range")
                    .writeStringProperty("field", lookup.index().field())
                    .writeNumberProperty("prefixLength", lookup.index().prefixLength());
        else if (plan instanceof Plan.Scan) json.writeStringProperty("step", "scan");
        else {
            json.writeStringProperty("step", plan instanceof Plan.AllOf ? "all" : "any")
                    .writeArrayPropertyStart("of");
            for (Plan branch : branchesOf(plan)) {
                write(json.writeStartObject(), branch);
                json.writeEndObject();
            }
            json.writeEndArray();
        }
    }

    private static List<Plan> branchesOf(Plan plan) {
        return plan instanceof Plan.AllOf all ? all.branches() : ((Plan.AnyOf) plan).branches();
    }
}
