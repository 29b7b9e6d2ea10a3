package io.klamm.benchmarks.report;

import com.google.common.xml.XmlEscapers;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Draws the ratios that have a target as bars from 1×, on a logarithmic axis, in SVG. */
final class Plot {
    private static final int WIDTH = 860;
    private static final int AXIS_LEFT = 310;
    private static final int AXIS_RIGHT = 660;
    private static final int TOP = 76;
    private static final int ROW_HEIGHT = 22;

    /** It paints its own background, so it is readable also where page and browser disagree on the theme. */
    private static final String STYLE = """
            <style>
            text { font: 13px sans-serif; fill: #1f2328 } .back { fill: #fff } .grid { stroke: #d1d9e0 }
            .met { fill: #2f7ed8 } .missed { fill: #e8833a } .target { stroke: #1f2328; stroke-width: 2.5 }
            @media (prefers-color-scheme: dark) {
              text { fill: #e6edf3 } .back { fill: #0d1117 } .grid { stroke: #3d444d } .target { stroke: #e6edf3 }
            }
            </style>
            """;

    private record Bar(Row row, boolean isVoid) {}

    private final List<Bar> bars = new ArrayList<>();
    private final StringBuilder svg = new StringBuilder();

    /** The axis's ends, as powers of two. */
    private int lowest = -1;

    private int highest = 1;

    private Plot(List<SuiteResult> results) {
        for (SuiteResult result : results) {
            for (Row row : result.rows()) {
                if (row.target().isPresent()) {
                    bars.add(new Bar(row, !result.doubts().isEmpty()));
                    makeRoomFor(row.ratio().orElseThrow());
                    makeRoomFor(row.target().orElseThrow());
                }
            }
        }
    }

    static String of(List<SuiteResult> results) {
        return new Plot(results).draw();
    }

    private void makeRoomFor(double ratio) {
        lowest = Math.min(lowest, (int) Math.floor(log2(ratio)));
        highest = Math.max(highest, (int) Math.ceil(log2(ratio)));
    }

    private String draw() {
        int bottom = TOP + ROW_HEIGHT * bars.size();
        add(
                "<svg xmlns='http://www.w3.org/2000/svg' role='img' width='%d' viewBox='0 0 %d %d'>",
                WIDTH, WIDTH, bottom + 32);
        svg.append(STYLE);
        add("<rect class='back' width='100%%' height='100%%'/>");
        add(
                "<text x='16' y='28' style='font-size: 16px; font-weight: bold'>Times better than the best of the other entrants</text>");
        add("<rect class='met' x='16' y='43' width='14' height='14'/><text x='36' y='55'>target met</text>");
        add("<rect class='missed' x='126' y='43' width='14' height='14'/><text x='146' y='55'>target missed</text>");
        add("<line class='target' x1='260' x2='260' y1='41' y2='59'/><text x='270' y='55'>target</text>");
        for (int power = lowest; power <= highest; power++) {
            double ratio = Math.pow(2, power);
            add("<line class='grid' x1='%.1f' x2='%.1f' y1='%d' y2='%d'/>", x(ratio), x(ratio), TOP, bottom);
            add("<text x='%.1f' y='%d' text-anchor='middle'>%s</text>", x(ratio), bottom + 18, Table.times(ratio));
        }
        for (int i = 0; i < bars.size(); i++) {
            draw(bars.get(i), TOP + i * ROW_HEIGHT);
        }
        return svg.append("</svg>\n").toString();
    }

    private void draw(Bar bar, int y) {
        Row row = bar.row();
        double ratio = row.ratio().orElseThrow();
        double target = row.target().orElseThrow();
        String label = XmlEscapers.xmlContentEscaper()
                .escape(row.workload() + ": " + row.figure().label());
        add("<text x='%d' y='%d' text-anchor='end'>%s</text>", AXIS_LEFT - 12, y + 15, label);
        add(
                "<rect class='%s' x='%.1f' y='%d' width='%.1f' height='14'/>",
                row.meetsTarget() ? "met" : "missed", Math.min(x(1), x(ratio)), y + 4, Math.abs(x(ratio) - x(1)));
        add("<line class='target' x1='%.1f' x2='%.1f' y1='%d' y2='%d'/>", x(target), x(target), y + 2, y + 20);
        add(
                "<text x='%d' y='%d'>%s (target %s)%s</text>",
                AXIS_RIGHT + 12, y + 15, Table.times(ratio), Table.times(target), bar.isVoid() ? ", void" : "");
    }

    private double x(double ratio) {
        return AXIS_LEFT + (AXIS_RIGHT - AXIS_LEFT) * (log2(ratio) - lowest) / (highest - lowest);
    }

    private static double log2(double value) {
        return Math.log(value) / Math.log(2);
    }

    @SuppressWarnings("AnnotateFormatMethod") // Error Prone's annotations are not on the class path.
    private void add(String format, Object... arguments) {
        svg.append(String.format(Locale.ROOT, format, arguments)).append('\n');
    }
}
