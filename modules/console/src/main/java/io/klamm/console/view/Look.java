package io.klamm.console.view;

import com.google.common.primitives.Longs;
import io.klamm.console.visit.Refusal;
import io.klamm.console.visit.Visitor;
import io.klamm.core.http.HttpCall;
import io.klamm.core.text.UserText;
import io.klamm.doctor.facts.Greeting;
import io.klamm.doctor.facts.Groups;
import io.klamm.doctor.facts.Layout;
import io.klamm.doctor.facts.LogDir;
import io.klamm.doctor.facts.Offsets;
import io.klamm.doctor.wire.Unanswered;
import io.klamm.doctor.wire.Wire;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * One request for a view.
 *
 * @param missed hears of what could not be read, where the view can do without it
 */
public record Look(HttpCall call, Visitor visitor, Wire wire, long wallMs, Consumer<Unanswered> missed) {
    String text(String parameter) {
        return call.parameter(parameter)
                .orElseThrow(() -> new Refusal(400, "The parameter " + parameter + " is missing."));
    }

    /** From 0 to {@code max}. */
    long number(String parameter, long max) {
        Long number = Longs.tryParse(text(parameter));
        if (number == null || number < 0 || number > max) {
            throw new Refusal(
                    400,
                    "The " + parameter + " is " + UserText.quote(text(parameter))
                            + "; it must be a whole number from 0 to " + max + ".");
        }
        return number;
    }

    boolean has(String parameter) {
        return call.parameter(parameter).isPresent();
    }

    Offsets offsets(Layout layout) {
        return new Offsets(wire, layout, missed);
    }

    Groups groups(Layout layout) {
        return new Groups(wire, layout, missed);
    }

    Map<Integer, Greeting> greetings(Layout layout) {
        return Greeting.read(wire, layout, missed);
    }

    List<LogDir> logDirs(Layout layout, Map<Integer, Greeting> greetings) {
        return LogDir.read(
                wire,
                layout,
                greetings,
                failure -> missed.accept(new Unanswered(failure.kind(), "sizes are missing, since " + failure.why())));
    }
}
