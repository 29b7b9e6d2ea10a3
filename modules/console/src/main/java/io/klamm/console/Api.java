package io.klamm.console;

import com.fasterxml.jackson.databind.ObjectMapper;
import io.klamm.console.view.BrokerRow;
import io.klamm.console.view.ConfigRow;
import io.klamm.console.view.GroupDetail;
import io.klamm.console.view.GroupRow;
import io.klamm.console.view.Look;
import io.klamm.console.view.PartitionRow;
import io.klamm.console.view.Pulse;
import io.klamm.console.view.RecordPage;
import io.klamm.console.view.TopicRow;
import io.klamm.console.visit.Entrance;
import io.klamm.console.visit.Host;
import io.klamm.console.visit.Refusal;
import io.klamm.console.visit.Sessions;
import io.klamm.console.visit.Visitor;
import io.klamm.core.http.HttpCall;
import io.klamm.core.http.HttpReply;
import io.klamm.core.text.UserText;
import io.klamm.doctor.Doctor;
import io.klamm.doctor.rules.Report;
import io.klamm.doctor.wire.Unanswered;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The questions that the page asks. An answer is JSON, and a refusal one sentence of plain text. Its calls block. */
final class Api {
    private static final int MAX_REPLY_BYTES = 16 << 20;
    private static final Duration TIME_LIMIT = Duration.ofSeconds(9);
    private static final ObjectMapper JSON = new ObjectMapper();

    private static final Map<String, Function<Look, Object>> VIEWS = Map.of(
            "pulse", Pulse::of,
            "findings", Api::findings,
            "brokers", BrokerRow::all,
            "topics", TopicRow::all,
            "partitions", PartitionRow::all,
            "records", RecordPage::of,
            "groups", GroupRow::all,
            "group", GroupDetail::of,
            "config", ConfigRow::all);

    /** @param notes why some of the data is missing */
    record Answer(Object data, Set<String> notes) {}

    /** @param mechanisms of a login; none if there is no need for one */
    record Standing(boolean admitted, @Nullable String user, List<String> mechanisms) {}

    private final Host host;
    private final Sessions sessions;

    Api(Host host) {
        this.host = host;
        sessions = new Sessions(host);
    }

    HttpReply answer(String name, HttpCall call) {
        try {
            if (call.header(Sessions.KEY_HEADER).isEmpty()) {
                throw new Refusal(403, "The request lacks the header " + Sessions.KEY_HEADER + ".");
            }
            Entrance entrance = Entrance.of(host.config().current());
            Optional<Visitor> visitor = sessions.visitorOf(call, entrance);
            if (name.equals("session")) {
                return session(call, entrance, visitor);
            }
            if (!call.onlyReads()) {
                return HttpReply.readOnly();
            }
            return view(name, call, visitor.orElseThrow(() -> new Refusal(401, "Log in first.")));
        } catch (Refusal refusal) {
            return HttpReply.text(refusal.status(), String.valueOf(refusal.getMessage()));
        }
    }

    private HttpReply session(HttpCall call, Entrance entrance, Optional<Visitor> visitor) {
        if (call.onlyReads()) {
            return json(
                    new Standing(visitor.isPresent(), visitor.map(Visitor::user).orElse(null), entrance.mechanisms()),
                    Set.of());
        }
        if (call.method().equals("POST") && entrance.needsLogin()) {
            Sessions.Ticket ticket = sessions.logIn(call, entrance);
            return json(ticket.key(), Set.of()).with("Set-Cookie", ticket.setCookie());
        }
        if (call.method().equals("DELETE") && entrance.needsLogin()) {
            visitor.ifPresent(sessions::logOut);
            return json(true, Set.of()).with("Set-Cookie", sessions.clearedCookie());
        }
        return HttpReply.readOnly();
    }

    private HttpReply view(String name, HttpCall call, Visitor visitor) {
        Function<Look, Object> view = VIEWS.get(name);
        if (view == null) {
            throw new Refusal(404, "The console has no view " + UserText.quote(name) + ".");
        }
        Set<String> notes = new LinkedHashSet<>();
        try {
            Object data = visitor.ask(wire -> view.apply(new Look(
                    call,
                    visitor,
                    wire.round(TIME_LIMIT),
                    host.clock().wallMs(),
                    failure -> notes.add(failure.sentence()))));
            return json(data, notes);
        } catch (Unanswered failure) {
            if (failure.kind() == Unanswered.Kind.LOGIN_REFUSED) {
                sessions.logOut(visitor);
            }
            throw Refusal.of(failure);
        }
    }

    private static Report findings(Look look) {
        return new Doctor(Doctor.TIME_LIMIT, Doctor.MAX_LAG, look.visitor().connectionFlags())
                .examine(look.wire(), look.wallMs());
    }

    private static HttpReply json(Object data, Set<String> notes) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream() {
            @Override
            public synchronized void write(byte[] more, int from, int length) {
                if (count + length > MAX_REPLY_BYTES) {
                    throw new Refusal(
                            507, "The answer would exceed the console's limit of " + (MAX_REPLY_BYTES >> 20) + " MiB.");
                }
                super.write(more, from, length);
            }
        };
        try {
            JSON.writeValue(bytes, new Answer(data, notes));
        } catch (IOException e) {
            throw e.getCause() instanceof Refusal tooLarge ? tooLarge : new UncheckedIOException(e);
        }
        return HttpReply.of(200, "application/json", bytes.toByteArray());
    }

    void close() {
        sessions.close();
    }
}
