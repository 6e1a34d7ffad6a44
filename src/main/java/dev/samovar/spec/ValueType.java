package dev.samovar.spec;

import java.lang.reflect.Method;
import java.util.List;

/** What may be written for an option. */
public sealed interface ValueType
        permits ScalarType,
                ValueType.Choice,
                ValueType.Parsed,
                ValueType.Custom,
                ValueType.ListOf,
                ValueType.MapOf,
                ValueType.Nested,
                ValueType.AnyKind,
                ValueType.Raw {

    /** Completes "must be", as in "a whole number". */
    String description();

    /** The words to choose from; empty if the value is free. */
    default List<String> choices() {
        return List.of();
    }

    /** An enum. */
    record Choice(Class<?> type) implements ValueType {
        @Override
        public String description() {
            return Names.either(choices());
        }

        @Override
        public List<String> choices() {
            return Names.constants(type);
        }
    }

    /** A class with {@code static T of(String text, Place place)}. */
    record Parsed(Class<?> type, Method factory) implements ValueType {
        @Override
        public String description() {
            return ValueTypes.describe(type);
        }

        @Override
        public List<String> choices() {
            return Names.constants(type);
        }
    }

    /** A class with {@code static T read(Node node, Binder binder)}. */
    record Custom(Class<?> type, Method factory) implements ValueType {
        @Override
        public String description() {
            return ValueTypes.describe(type);
        }
    }

    /** A list; a lone value is a list of one. */
    record ListOf(ValueType item, boolean nullItems) implements ValueType {
        @Override
        public String description() {
            return item.description() + ", or a list of them";
        }

        @Override
        public List<String> choices() {
            return item.choices();
        }
    }

    /** A map in the order written. */
    record MapOf(ValueType key, boolean nullKeys, ValueType value, boolean nullValues) implements ValueType {
        @Override
        public String description() {
            return "a mapping from " + key.description() + " to " + value.description();
        }
    }

    /** A record with options of its own. */
    record Nested(Class<?> type) implements ValueType {
        @Override
        public String description() {
            List<Option> options = Options.of(type);
            String mapping = "a mapping with "
                    + String.join(", ", options.stream().map(Option::name).toList());
            for (Option option : options) {
                if (option.whole()) {
                    return option.type().description();
                }
                if (option.shorthand()) {
                    return option.type().description() + ", or " + mapping;
                }
            }
            return options.isEmpty() ? ValueTypes.describe(type) : mapping;
        }
    }

    /** An interface whose kinds a {@link Catalog} lists. */
    record AnyKind(Class<?> type) implements ValueType {
        @Override
        public String description() {
            return ValueTypes.describe(type);
        }
    }

    /** A {@link Node}, or one sort of node, handed over as it was written. */
    record Raw(Class<?> type) implements ValueType {
        @Override
        public String description() {
            if (type == Node.Scalar.class) {
                return "a single value";
            }
            if (type == Node.Sequence.class) {
                return "a list";
            }
            return type == Node.Mapping.class ? "a mapping" : "any value";
        }
    }
}
