package dev.chestnut.formats.read;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.ctc.wstx.stax.WstxOutputFactory;
import com.google.common.collect.Iterators;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Collections;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import javax.xml.stream.XMLEventFactory;
import javax.xml.stream.XMLEventReader;
import javax.xml.stream.XMLEventWriter;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.events.Attribute;
import javax.xml.stream.events.StartElement;
import javax.xml.stream.events.XMLEvent;

/** Copies a workbook of Strict Open XML in a form that its reader takes: with the usual namespace, and dates as text. */
final class StrictWorkbook {
    static final String RELATIONSHIPS = "http://purl.oclc.org/ooxml/officeDocument/relationships";

    private static final String USUAL_RELATIONSHIPS =
            "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    private static final XMLEventFactory EVENTS = XMLEventFactory.newDefaultFactory();
    private static final Pattern FRACTION = Pattern.compile("(?<=:\\d\\d)\\.\\d++");

    private StrictWorkbook() {}

    static void rewrite(Content content, OutputStream out) throws IOException {
        try (ZipFile zip = Archive.zip(content);
                ZipOutputStream copy = new ZipOutputStream(new BufferedOutputStream(out))) {
            copy.setLevel(Deflater.BEST_SPEED);
            for (ZipEntry part : Collections.list(zip.entries())) {
                copy.putNextEntry(new ZipEntry(part.getName()));
                try (InputStream in = zip.getInputStream(part)) {
                    if (part.getName().matches("(?i).*worksheets/[^/]*\\.xml")) {
                        rewriteSheet(in, copy);
                    } else {
                        if (part.getName().matches("(?i).*/workbook\\.xml(\\.rels)?")) {
                            String start = new String(in.readNBytes(FileLimits.ROW_SIZE), ISO_8859_1);
                            copy.write(start.replace(RELATIONSHIPS, USUAL_RELATIONSHIPS)
                                    .getBytes(ISO_8859_1));
                        }
                        in.transferTo(copy);
                    }
                }
            }
        } catch (XMLStreamException e) {
            throw new IOException(e);
        }
    }

    private static void rewriteSheet(InputStream in, OutputStream out) throws XMLStreamException {
        XMLEventReader events = XmlCursor.FACTORY.createXMLEventReader(in);
        XMLEventWriter copy = new WstxOutputFactory().createXMLEventWriter(out, "UTF-8");
        boolean inDate = false;
        while (events.hasNext()) {
            XMLEvent event = events.nextEvent();
            String name =
                    event.isStartElement() ? event.asStartElement().getName().getLocalPart() : "";
            if (name.equals("c")) {
                StartElement cell = event.asStartElement();
                inDate = Iterators.any(cell.getAttributes(), StrictWorkbook::marksDate);
                event = !inDate
                        ? cell
                        : EVENTS.createStartElement(
                                cell.getName(),
                                Iterators.transform(
                                        cell.getAttributes(),
                                        each -> marksDate(each) ? EVENTS.createAttribute("t", "str") : each),
                                cell.getNamespaces());
            }
            copy.add(event);
            if (inDate && name.equals("v")) {
                copy.add(EVENTS.createCharacters(tidy(events.getElementText())));
                copy.add(EVENTS.createEndElement(event.asStartElement().getName(), null));
            }
        }
        copy.flush();
    }

    private static boolean marksDate(Attribute attribute) {
        return attribute.getName().getLocalPart().equals("t")
                && attribute.getValue().equals("d");
    }

    /** To the millisecond, as other workbooks' times are, since Excel writes 12:30 as 12:29:59.99999999999840. */
    private static String tidy(String written) {
        Matcher fraction = FRACTION.matcher(written);
        Duration rest =
                Duration.ofMillis(fraction.find() ? Math.round(1000 * Double.parseDouble(fraction.group())) : 0);
        String whole = fraction.replaceFirst("").replaceFirst("^T|Z$", "");
        try {
            if (!whole.contains("T")) {
                return DateTimeFormatter.ISO_LOCAL_TIME.format(
                        LocalTime.parse(whole).plus(rest));
            }
            LocalDateTime time = LocalDateTime.parse(whole).plus(rest);
            return time.toLocalTime().equals(LocalTime.MIDNIGHT)
                    ? time.toLocalDate().toString()
                    : DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(time);
        } catch (DateTimeParseException dateOrDuration) {
            return written;
        }
    }
}
