package dev.chestnut.server.reconcile;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.commons.text.StringEscapeUtils.escapeHtml4;

import dev.chestnut.server.http.Origins;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;

/** One row as a small page, which a client shows in a frame. */
final class Preview {
    static final int WIDTH = 400;
    static final int HEIGHT = 220;

    private static final String STYLE = "body{margin:8px;background:#fff;color:#26201b;"
            + "font:13px/1.4 system-ui,sans-serif;overflow-wrap:anywhere}h1{margin:0 0 4px;font-size:15px}"
            + "dl{display:grid;grid-template-columns:fit-content(40%) 1fr;gap:2px 12px;margin:0}"
            + "dt{color:#6f655b}dd{margin:0;white-space:pre-wrap}";

    private Preview() {}

    static String html(Entity entity, Names names) {
        String name = escapeHtml4(names.of(entity));
        StringBuilder page = new StringBuilder("<!doctype html><meta charset=\"utf-8\"><title>")
                .append(name)
                .append("</title><style>" + STYLE + "</style><h1>")
                .append(name)
                .append("</h1><dl>");
        entity.values().forEach((field, value) -> {
            if (value != null && !field.equals(names.field().name())) {
                page.append("<dt>").append(escapeHtml4(field)).append("</dt>");
                page.append("<dd>").append(escapeHtml4(Names.text(value))).append("</dd>");
            }
        });
        return page.append("</dl>").toString();
    }

    /** The page runs and loads nothing, and only the allowed sites may frame it. */
    static String policy(Origins origins) {
        try {
            byte[] digest = MessageDigest.getInstance("SHA-256").digest(STYLE.getBytes(UTF_8));
            return "default-src 'none'; style-src 'sha256-%s'; sandbox; frame-ancestors 'self' %s"
                    .formatted(Base64.getEncoder().encodeToString(digest), String.join(" ", origins.allowed()))
                    .strip();
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
