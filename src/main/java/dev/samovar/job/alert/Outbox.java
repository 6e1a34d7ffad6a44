package dev.samovar.job.alert;

import dev.samovar.engine.Listener;
import dev.samovar.engine.Project;
import dev.samovar.problem.Problem;
import dev.samovar.problem.Words;
import dev.samovar.state.Scope;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/**
 * Sends alerts without flooding anyone. A failure that repeats is counted and not told again for a while, also by other
 * processes, and a burst of different alerts becomes one message. Safe for several threads.
 */
public final class Outbox implements AutoCloseable {
    /** DingTalk and WeCom take 20 messages a minute, and DingTalk then blocks the robot for ten. */
    private static final Duration GAP = Duration.ofSeconds(4);

    private static final Duration REMEMBERED = Duration.ofDays(7);
    private static final int MOST_MERGED = 10;

    private final Project project;
    private final Map<String, Lane> lanes = new ConcurrentHashMap<>();

    public Outbox(Project project) {
        this.project = project;
    }

    /** Throws if the alert is sent now and refused. The listener hears of the refusal of one that had to wait. */
    public void post(Channel channel, Alert alert, Duration quiet, Listener listener) {
        // The same failure may come with other numbers, such as a server's session id.
        String topic = quiet.isZero() || alert.report().problem() == null
                ? null
                : DigestUtils.sha256Hex(
                        channel.address() + alert.subject() + alert.text().replaceAll("[\\d,]+", ""));
        lanes.computeIfAbsent(channel.address(), any -> new Lane())
                .post(new Letter(channel, alert, topic, listener), quiet);
    }

    /** Sends what is still waiting. */
    @Override
    public void close() {
        lanes.values().forEach(Lane::flush);
    }

    /** @param topic what repeats of it have in common; null if every one is to be told */
    private record Letter(
            Channel channel, Alert alert, @Nullable String topic, Listener listener) {
        String scope() {
            return new Scope("alerts", alert.report().route(), "").toString();
        }

        Letter plus(String note) {
            return new Letter(channel, alert.withText(alert.text() + note), topic, listener);
        }
    }

    /** The alerts for one place. */
    private final class Lane {
        private final List<Letter> waiting = new ArrayList<>();
        private int untold;
        private long lastSent = System.nanoTime() - GAP.toNanos();

        synchronized void post(Letter letter, Duration quiet) {
            String topic = letter.topic();
            String stored = topic == null ? null : project.entries().get(letter.scope(), topic);
            String[] last = stored == null ? new String[] {Instant.MIN.toString(), "0"} : stored.split(" ", 2);
            Instant told = Instant.parse(last[0]);
            int repeats = Integer.parseInt(last[1]);
            if (now().isBefore(told.plus(quiet)) && !told.isAfter(now())) {
                remember(letter, told, repeats + 1);
                letter.listener()
                        .said("No alert is sent: " + letter.channel() + " was told of this failure less than "
                                + Words.duration(quiet) + " ago.");
                return;
            }
            String note = repeats == 0
                    ? ""
                    : "\nIt has failed so " + Words.count(repeats, "more time") + " since the last alert.";
            dispatch(letter.plus(note));
            if (topic != null) {
                remember(letter, now(), 0);
            }
        }

        private void remember(Letter letter, Instant told, int repeats) {
            project.entries().forgetBefore(letter.scope(), now().minus(REMEMBERED));
            project.entries()
                    .put(letter.scope(), Map.of(Objects.requireNonNull(letter.topic()), told + " " + repeats), now());
        }

        private void dispatch(Letter letter) {
            long early = GAP.toNanos() - (System.nanoTime() - lastSent);
            if (!letter.channel().merges() || (early <= 0 && waiting.isEmpty())) {
                send(letter.channel(), letter.alert());
                return;
            }
            if (waiting.isEmpty()) {
                CompletableFuture.delayedExecutor(early, TimeUnit.NANOSECONDS).execute(this::flush);
            }
            waiting.add(letter);
            if (waiting.size() > MOST_MERGED) {
                // Failures are worth more than other news, and first failures more than later ones.
                waiting.sort(Comparator.comparing(held -> held.topic() == null));
                waiting.remove(MOST_MERGED);
                untold++;
            }
        }

        synchronized void flush() {
            if (waiting.isEmpty()) {
                return;
            }
            Letter first = waiting.get(0);
            int count = waiting.size() + untold;
            String heading = count == 1
                    ? ""
                    : count + " alerts" + (untold == 0 ? "" : "; samovar history has those left out") + "\n\n";
            String text = heading
                    + waiting.stream().map(letter -> letter.alert().text()).collect(Collectors.joining("\n\n"));
            try {
                send(first.channel(), first.alert().withText(text));
            } catch (Problem problem) {
                first.listener().said(project.secrets().hide(problem.getMessage()));
                waiting.forEach(this::forget);
            } finally {
                waiting.clear();
                untold = 0;
            }
        }

        /** A failure that nobody has heard of is no repeat when it comes again. */
        private void forget(Letter letter) {
            String topic = letter.topic();
            if (topic != null) {
                project.entries().remove(letter.scope(), List.of(topic));
            }
        }

        /** An alert that was refused holds up no other, or a retry of its task would seem to have worked. */
        private void send(Channel channel, Alert alert) {
            channel.send(alert, now());
            lastSent = System.nanoTime();
        }
    }

    private Instant now() {
        return project.now().toInstant();
    }
}
