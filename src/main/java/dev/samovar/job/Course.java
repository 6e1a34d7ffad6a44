package dev.samovar.job;

import dev.samovar.problem.Failure;
import dev.samovar.problem.Mistake;
import dev.samovar.problem.Place;
import dev.samovar.problem.Problem;
import dev.samovar.problem.Words;
import dev.samovar.spec.Node;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The order in which a list of tasks is done: from top to bottom, unless a task's {@code next} or {@code else} says otherwise. */
record Course(List<Node> tasks) {
    static final String NEXT = "next";
    static final String ELSE = "else";
    private static final String END = "end";
    private static final String STOP = "stop";
    private static final int MOST_WAITING = 10_000;

    void follow(Context context) {
        Deque<Integer> waiting = new ArrayDeque<>(List.of(0));
        Problem unhandled = null;
        while (!waiting.isEmpty()) {
            int index = waiting.pop();
            if (index == tasks.size()) {
                continue;
            }
            context.stop().throwIfPulled();
            Node task = tasks.get(index);
            List<String> following;
            try {
                following = Turn.take(task, context) ? namesIn(task, NEXT) : List.of();
            } catch (Problem problem) {
                following = namesIn(task, ELSE);
                boolean handled = !following.isEmpty()
                        && !(following.contains(STOP) && context.request().caller() != null);
                if (context.stop().isPulled() || (!handled && optionOf(task, "fail") != null)) {
                    throw problem;
                }
                if (handled || unhandled != null) {
                    context.say(problem.getMessage());
                    context.parameters().set("run_error", problem.getMessage());
                }
                unhandled = handled || unhandled != null ? unhandled : problem;
                following = handled ? following : List.of(END);
            }
            for (int i = following.size() - 1; i >= 0; i--) {
                waiting.push(indexOf(following.get(i), task.place()));
            }
            if (following.isEmpty()) {
                waiting.push(index + 1);
            }
            if (waiting.size() > MOST_WAITING) {
                throw new Failure(
                        task.place(),
                        "more tasks are waiting for their turn than the limit of " + Words.number(MOST_WAITING) + ".",
                        "Does a loop branch in each round?");
            }
        }
        if (unhandled != null) {
            throw unhandled;
        }
    }

    /** Throws a Mistake if a task names one that is not in this list. */
    void check(Node task) {
        Stream.of(NEXT, ELSE)
                .flatMap(option -> namesIn(task, option).stream())
                .forEach(name -> indexOf(name, task.place()));
    }

    private int indexOf(String name, Place place) {
        List<String> names = tasks.stream()
                .map(task -> String.join("", namesIn(task, "name")))
                .toList();
        if (name.equals(END) || name.equals(STOP)) {
            return tasks.size();
        } else if (!names.contains(name)) {
            throw new Mistake(
                    place, "there is no task " + Words.quote(name) + " in this list.", Words.didYouMean(name, names));
        } else if (names.indexOf(name) != names.lastIndexOf(name)) {
            throw new Mistake(place, "several tasks are named " + Words.quote(name) + ".", "Rename one.");
        }
        return names.indexOf(name);
    }

    private static @Nullable Node optionOf(Node task, String option) {
        return task instanceof Node.Mapping options ? options.get(option) : null;
    }

    private static List<String> namesIn(Node task, String option) {
        Node names = optionOf(task, option);
        List<String> found = new ArrayList<>();
        for (Node name : names instanceof Node.Sequence list
                ? list.items()
                : Stream.ofNullable(names).toList()) {
            if (name instanceof Node.Scalar scalar && scalar.text() != null) {
                found.add(scalar.text());
            }
        }
        return found;
    }
}
