package dev.samovar.spec;

import dev.samovar.problem.Mistake;
import dev.samovar.problem.Place;
import dev.samovar.problem.Words;

/** Finds which of a catalog's kinds a node is, and reads it as that. */
record KindBinding(Binder binder, Catalog<?> catalog) {
    Object bind(Node node) {
        if (node instanceof Node.Mapping mapping && !mapping.entries().isEmpty()) {
            Node.Entry entry = namingEntry(mapping);
            return catalog.shape() == Catalog.Shape.FLAT
                    ? read(entry.name(), mapping, mapping.place())
                    : nested(entry, mapping);
        }
        String word = node instanceof Node.Scalar scalar ? scalar.text() : null;
        if (word != null && catalog.shape() == Catalog.Shape.NESTED) {
            return read(word, new Node.Scalar(null, node.place()), node.place());
        }
        throw binder.subject()
                .wrongShape(
                        "a mapping that starts with the kind of " + catalog.noun() + " ("
                                + Names.either(catalog.names()) + ")",
                        node);
    }

    Node.Mapping withShared(Node.Mapping own, Node.Mapping all) {
        boolean shares = catalog.shape() == Catalog.Shape.FLAT
                && !own.entries().isEmpty()
                && own.entries().size() < all.entries().size();
        Class<?> kind = shares ? catalog.find(namingEntry(own).name()) : null;
        if (kind == null) {
            return own;
        }
        return new Node.Mapping(
                all.entries().stream()
                        .filter(entry -> own.get(entry.name()) != null || hasOption(kind, entry.name()))
                        .toList(),
                own.place());
    }

    /** The first entry that names a kind; failing that, the one to complain about. */
    private Node.Entry namingEntry(Node.Mapping mapping) {
        for (Node.Entry entry : mapping.entries()) {
            if (catalog.find(entry.name()) != null) {
                return entry;
            }
        }
        return mapping.entries().stream()
                .filter(entry ->
                        !Words.didYouMean(entry.name(), catalog.names()).isEmpty())
                .findFirst()
                .orElse(mapping.entries().get(0));
    }

    private Object nested(Node.Entry entry, Node.Mapping mapping) {
        Place place = entry.key().place();
        Mistakes mistakes = new Mistakes();
        Class<?> kind = catalog.get(entry.name(), place);
        for (Node.Entry stray : mapping.without(entry.name()).entries()) {
            mistakes.add(
                    stray.key().place(),
                    entry.name() + ": " + Words.quote(stray.name()) + " cannot stand beside the " + catalog.noun()
                            + ".",
                    catalog.find(stray.name()) != null && !hasOption(kind, stray.name())
                            ? "Start each " + catalog.noun() + " with a dash of its own."
                            : "If it is an option of " + entry.name() + ", indent it further.");
        }
        Object value = kind;
        try {
            value = read(entry.name(), startingAt(place, entry.value()), place);
        } catch (Mistake mistake) {
            mistakes.add(mistake);
        }
        mistakes.throwIfAny();
        return value;
    }

    private static boolean hasOption(Class<?> kind, String name) {
        return kind.isRecord()
                && Options.of(kind).stream().anyMatch(option -> option.name().equals(name));
    }

    /** Options that are written below their kind's name are still said to be on its line. */
    private static Node startingAt(Place place, Node options) {
        if (options instanceof Node.Mapping mapping) {
            return new Node.Mapping(mapping.entries(), place);
        }
        return options instanceof Node.Sequence sequence ? new Node.Sequence(sequence.items(), place) : options;
    }

    private Object read(String name, Node options, Place place) {
        Class<?> kind = catalog.get(name, place);
        try {
            return binder.about(binder.subject().named("")).read(options, ValueTypes.of(kind));
        } catch (Mistake mistake) {
            throw mistake.within(name, place);
        }
    }
}
