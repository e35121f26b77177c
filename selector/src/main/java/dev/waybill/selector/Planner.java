package dev.waybill.selector;

import dev.waybill.selector.Expression.Comparison;
import dev.waybill.selector.Expression.Constant;
import dev.waybill.selector.Expression.Field;
import dev.waybill.selector.Expression.In;
import dev.waybill.selector.Expression.Junction;
import dev.waybill.selector.Expression.Like;
import dev.waybill.selector.Expression.Not;
import dev.waybill.selector.Plan.AllOf;
import dev.waybill.selector.Plan.AnyOf;
import dev.waybill.selector.Plan.Lookup;
import dev.waybill.selector.Plan.Scan;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds index lookups that cover every message of which a condition could be true. */
final class Planner {
    /** Each branch of an AllOf may cost the queue an index, and a fourth seldom narrows it further. */
    private static final int MAX_CONJUNCTS = 3;

    private static final Plan SCAN = new Scan();
    private static final Plan NOTHING = new AnyOf(List.of());

    /** A guess at how much of a queue a plan proposes, least first. */
    private enum Breadth {
        ID,
        VALUE,
        PREFIX,
        BOOLEAN,
        RANGE
    }

    private Planner() {}

    static Plan plan(Expression condition) {
        return plan(condition, true);
    }

    /** Covers the messages for which the condition has the wanted truth value. Unknown is never wanted. */
    private static Plan plan(Expression condition, boolean wanted) {
        if (condition instanceof Not not) return plan(not.operand(), !wanted);
        if (condition instanceof Constant constant) return constant(constant.value(), wanted);
        if (condition instanceof Field field) return point(field.name(), 0, Keys.ofBoolean(wanted));
        if (condition instanceof Comparison comparison) return comparison(comparison, wanted);
        if (condition instanceof Junction junction) {
            if (junction.isAnd() == wanted)
                return new Conjunction().add(junction, wanted).plan();
            return anyOf(
                    junction.operands().stream().map(each -> plan(each, wanted)).toList());
        }
        if (wanted && condition instanceof In in) {
            return anyOf(
                    in.values().stream().map(each -> string(in.field(), each)).toList());
        }
        return wanted && condition instanceof Like like ? like(like.field(), like.pattern()) : SCAN;
    }

    private static Plan constant(@Nullable Object value, boolean wanted) {
        return value instanceof Boolean truth && truth == wanted ? SCAN : NOTHING;
    }

    private static Plan comparison(Comparison comparison, boolean wanted) {
        if (!(comparison.right() instanceof Constant right)) return SCAN;
        Object literal = right.value();
        if (literal == null) return NOTHING;
        if (comparison.left() instanceof Constant) return constant(comparison.evaluate(name -> null), wanted);
        // A comparison is false of every value of another type, so its falsehood is not the opposite comparison.
        if (!wanted || !(comparison.left() instanceof Field field)) return SCAN;
        Relation relation = comparison.relation();
        if (literal instanceof Boolean truth) {
            return point(field.name(), 0, Keys.ofBoolean(truth == (relation == Relation.EQUAL)));
        }
        if (relation == Relation.NOT_EQUAL) return SCAN;
        if (literal instanceof String text) return string(field.name(), text);
        return anyOf(NumberRange.of(relation, (Number) literal).lookups(field.name()));
    }

    private static Plan like(String field, LikePattern pattern) {
        String prefix = pattern.prefix();
        if (!pattern.hasWildcard()) return string(field, prefix);
        return prefix.isEmpty() ? SCAN : point(field, prefix.length(), Keys.ofString(prefix, prefix.length()));
    }

    private static Plan string(String field, String value) {
        return point(field, 0, Keys.ofString(value, value.length()));
    }

    private static Plan point(String field, int prefixLength, long key) {
        return new Lookup(new IndexKey(field, prefixLength), key, key);
    }

    private static Plan anyOf(Collection<Plan> plans) {
        Set<Plan> branches = new LinkedHashSet<>();
        for (Plan plan : plans) {
            if (plan instanceof Scan) return SCAN;
            if (plan instanceof AnyOf any) branches.addAll(any.branches());
            else branches.add(plan);
        }
        return branches.size() == 1 ? branches.iterator().next() : new AnyOf(List.copyOf(branches));
    }

    private static Plan allOf(Collection<Plan> plans) {
        Map<Plan, Breadth> branches = new LinkedHashMap<>();
        for (Plan plan : plans) {
            if (plan.equals(NOTHING)) return NOTHING;
            if (plan instanceof Scan) continue;
            for (Plan branch : plan instanceof AllOf all ? all.branches() : List.of(plan)) {
                branches.put(branch, breadth(branch));
            }
        }
        List<Plan> narrowest = branches.entrySet().stream()
                .sorted(Map.Entry.comparingByValue())
                .limit(MAX_CONJUNCTS)
                .map(Map.Entry::getKey)
                .toList();
        if (narrowest.isEmpty()) return SCAN;
        return narrowest.size() == 1 ? narrowest.get(0) : new AllOf(narrowest);
    }

    private static Breadth breadth(Plan plan) {
        if (plan instanceof AllOf all) return breadth(all.branches().get(0));
        if (plan instanceof AnyOf any) {
            return any.branches().stream()
                    .map(Planner::breadth)
                    .max(Comparator.naturalOrder())
                    .orElseThrow();
        }
        Lookup lookup = (Lookup) plan;
        if (lookup.low() != lookup.high()) return Breadth.RANGE;
        if (Keys.isBoolean(lookup.low())) return Breadth.BOOLEAN;
        if (lookup.index().prefixLength() > 0) return Breadth.PREFIX;
        return Ids.isIdField(lookup.index().field()) ? Breadth.ID : Breadth.VALUE;
    }

    /** Gathers conditions that must all hold, and merges the numeric bounds on each field. */
    private static final class Conjunction {
        private final List<Plan> plans = new ArrayList<>();
        private final Map<String, NumberRange> ranges = new LinkedHashMap<>();

        Conjunction add(Expression condition, boolean wanted) {
            if (condition instanceof Not not) {
                add(not.operand(), !wanted);
            } else if (condition instanceof Junction junction && junction.isAnd() == wanted) {
                for (Expression operand : junction.operands()) add(operand, wanted);
            } else if (wanted
                    && condition instanceof Comparison comparison
                    && comparison.relation() != Relation.NOT_EQUAL
                    && comparison.left() instanceof Field field
                    && comparison.right() instanceof Constant constant
                    && constant.value() instanceof Number literal) {
                ranges.merge(field.name(), NumberRange.of(comparison.relation(), literal), NumberRange::intersect);
            } else {
                plans.add(Planner.plan(condition, wanted));
            }
            return this;
        }

        Plan plan() {
            List<Plan> all = new ArrayList<>(plans);
            ranges.forEach((field, range) -> all.add(anyOf(range.lookups(field))));
            return allOf(all);
        }
    }
}
