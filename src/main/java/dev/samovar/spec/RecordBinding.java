package dev.samovar.spec;

import dev.samovar.problem.Mistake;
import dev.samovar.problem.Place;
import dev.samovar.problem.Words;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads one node as one record. */
final class RecordBinding {
    private final Binder binder;
    private final Class<?> type;
    private final List<String> names = new ArrayList<>();
    private final Node.Mapping given;
    private final Mistakes mistakes = new Mistakes();

    RecordBinding(Binder binder, ValueType.Nested nested, Node node) {
        this.binder = binder;
        this.type = nested.type();
        for (Option option : Options.of(type)) {
            names.add(option.name());
        }
        this.given = spelledOut(node, nested, binder.subject());
    }

    Object bind() {
        if (Options.layoutOf(type).inlineKind() == null) {
            for (Node.Entry entry : leftOver().entries()) {
                refuseUnknown(entry);
            }
        }
        return construct(type, mistakes);
    }

    /** The node as a mapping from option to value, whichever short form it has. */
    private static Node.Mapping spelledOut(Node node, ValueType.Nested nested, Subject subject) {
        if (node.isNull()) {
            return new Node.Mapping(List.of(), node.place());
        }
        for (Option option : Options.of(nested.type())) {
            if (option.whole() || (option.shorthand() && !(node instanceof Node.Mapping))) {
                Node.Entry entry = new Node.Entry(new Node.Scalar(option.name(), node.place()), node);
                return new Node.Mapping(List.of(entry), node.place());
            }
        }
        if (node instanceof Node.Mapping mapping) {
            return mapping;
        }
        if (node instanceof Node.Scalar word && Options.layoutOf(nested.type()).inlineKind() != null) {
            return new Node.Mapping(List.of(new Node.Entry(word, new Node.Scalar(null, node.place()))), node.place());
        }
        throw subject.wrongShape(nested.description(), node);
    }

    private Node.Mapping leftOver() {
        return given.without(names.toArray(new String[0]));
    }

    private void refuseUnknown(Node.Entry entry) {
        String remedy = SyntaxAdvice.punctuation(entry.name());
        if (remedy.isEmpty()) {
            remedy = Synonyms.didYouMean(entry.name(), names);
        }
        // With a mistyped colon the key runs on into its value, which may be a password.
        String name = entry.name().replaceFirst("(?s)([:：=]).+", "$1…");
        mistakes.add(
                entry.key().place(),
                "there is no option " + Words.quote(name) + inSubject() + ". "
                        + (names.isEmpty() ? "It takes none." : "The options are " + Words.list(names) + "."),
                remedy);
    }

    private Object construct(Class<?> record, Mistakes found) {
        Options layout = Options.layoutOf(record);
        @Nullable Object[] arguments = new Object[layout.parts().size()];
        for (int i = 0; i < arguments.length; i++) {
            try {
                arguments[i] = argument(layout.parts().get(i));
            } catch (Mistake mistake) {
                found.add(mistake);
            }
        }
        found.throwIfAny();
        return Calls.make(layout.constructor(), given.place(), arguments);
    }

    private @Nullable Object argument(Options.Part part) {
        Option option = part.option();
        if (option != null) {
            return valueOf(option);
        }
        if (part.type() == Place.class) {
            return given.place();
        }
        return part.type().isInterface()
                ? binder.readKind(leftOver(), given, part.type())
                : construct(part.type(), new Mistakes());
    }

    private @Nullable Object valueOf(Option option) {
        Subject subject = binder.subject().option(option);
        Node node = given.get(option.name());
        if (node == null) {
            node = option.defaultNode(given.place());
        }
        if (node == null) {
            if (option.nullable()) {
                return null;
            }
            throw missing(option, subject);
        }
        Object value = binder.about(subject).read(node, option.type(), option.nullable());
        if (option.notEmpty() && isEmpty(value)) {
            throw subject.mistake(node, "must not be empty.", "");
        }
        Long least = option.atLeast();
        if (least != null && isBelow(value, least)) {
            throw subject.mustBe("at least " + least + (value instanceof Duration ? "ms" : ""), node, "");
        }
        return value;
    }

    private Mistake missing(Option option, Subject subject) {
        if (option.whole()) {
            return subject.mustBe(option.description(), new Node.Scalar(null, given.place()), "");
        }
        return new Mistake(
                given.place(),
                "the option " + Words.quote(option.name()) + " is missing" + inSubject() + ".",
                ("Add it, as " + option.description() + ". " + option.doc()).strip());
    }

    private String inSubject() {
        String name = binder.subject().name();
        return name.isEmpty() ? "" : " in " + Words.quote(name);
    }

    private static boolean isEmpty(@Nullable Object value) {
        return "".equals(value)
                || (value instanceof List<?> list && list.isEmpty())
                || (value instanceof Map<?, ?> map && map.isEmpty());
    }

    private static boolean isBelow(@Nullable Object value, long least) {
        if (value instanceof Map<?, ?> map) {
            return isBelow(map.values(), least);
        }
        if (value instanceof Collection<?> items) {
            for (Object item : items) {
                if (isBelow(item, least)) {
                    return true;
                }
            }
        }
        if (value instanceof Duration duration) {
            return duration.toMillis() < least;
        }
        if (value instanceof BigDecimal decimal) {
            return decimal.compareTo(BigDecimal.valueOf(least)) < 0;
        }
        return value instanceof Number number && number.doubleValue() < (double) least;
    }
}
