package dev.samovar.kettle;

/** Makes a job for a test, with options as {@link Ktr} takes them. It has an entry {@code start}. */
final class Kjb {
    private final StringBuilder entries = new StringBuilder();
    private final StringBuilder others = new StringBuilder();
    private final StringBuilder hops = new StringBuilder();

    Kjb(String startOptions) {
        entry("start", "SPECIAL", "start: Y, " + startOptions);
    }

    Kjb() {
        this("");
    }

    Kjb entry(String name, String type, String options) {
        entries.append("\n<entry><name>" + name + "</name><type>" + type + "</type>" + Ktr.xmlOf(options) + "</entry>");
        return this;
    }

    /** An entry that says its name between angle brackets, with the variables in that. */
    Kjb log(String name, String text) {
        return entry(name, "WRITE_TO_LOG", "logmessage: '<" + text + ">'");
    }

    Kjb with(String elements) {
        others.append(Ktr.xmlOf(elements));
        return this;
    }

    /** Chains such as {@code "start * a + b - c"}, with unconditional, success and failure hops. */
    Kjb hops(String... chains) {
        for (String chain : chains) {
            String[] words = chain.split(" ", -1);
            for (int i = 1; i < words.length; i += 2) {
                hops.append(Ktr.xmlOf("hop: {from: " + words[i - 1] + ", to: " + words[i + 1] + ", evaluation: "
                        + (words[i].equals("-") ? "N" : "Y") + ", unconditional: " + (words[i].equals("*") ? "Y" : "N")
                        + "}"));
            }
        }
        return this;
    }

    String xml() {
        return "<job>" + others + "<entries>" + entries + "</entries><hops>" + hops + "</hops></job>";
    }
}
