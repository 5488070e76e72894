package dev.jarferry.http.pages;

import static java.util.Objects.requireNonNull;

import dev.jarferry.http.Call;
import dev.jarferry.model.Role;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Where each page and form is, and who may use it. */
enum Address {
  FOLDER("/maven/{path*}/", Role.READ),
  TOP_FOLDER("/maven/", Role.READ),
  TOP_FOLDER_WITHOUT_SLASH("/maven", Role.READ),
  ASSET("/assets/{file}", null),
  SEARCH("/search", Role.READ),
  PUBLIC_KEY("/public-key.pem", Role.READ),

  HOME("/", Role.READ),
  EXPORT_SEVERAL("/export", HOME, Role.WRITE, "No bundle was made"),

  SIGN_IN_FORM("/sign-in", null),
  SIGN_IN("/sign-in", HOME, null, "You were not signed in"),
  SIGN_OUT("/sign-out", HOME, null, "You were not signed out"),

  NEW_SET("/new-set", Role.WRITE),
  CREATE_SET("/sets", NEW_SET, Role.WRITE, "The set was not created"),
  EDIT_SET("/sets/{name}/edit", Role.WRITE),
  SAVE_SET("/sets/{name}/edit", EDIT_SET, Role.WRITE, "The set was not changed"),

  SET("/sets/{name}", Role.READ),
  CHANGES("/sets/{name}/changes", Role.READ),
  REVIEW("/sets/{name}/review", Role.READ),
  SYNC("/sets/{name}/sync", SET, Role.WRITE, "The set was not synced"),
  CHECK("/sets/{name}/check", SET, Role.WRITE, "The set was not checked"),
  RELOCATE("/sets/{name}/relocate", SET, Role.WRITE, "The set was not relocated"),
  TAKE("/sets/{name}/take", SET, Role.WRITE, "The set was not changed"),
  LOOK_FOR_NEWER("/sets/{name}/newer", SET, Role.WRITE, "No versions were looked up"),
  ACCEPT("/sets/{name}/accept", SET, Role.WRITE, "Nothing was accepted"),
  WITHDRAW("/sets/{name}/withdraw", SET, Role.WRITE, "The acceptance was not withdrawn"),
  EXPORT("/sets/{name}/export", SET, Role.WRITE, "No bundle was made"),
  REMOVE_SET("/sets/{name}/remove", SET, Role.WRITE, "The set was not removed"),

  IMPORT_FORM("/import", Role.WRITE),
  UPLOAD("/import", IMPORT_FORM, Role.WRITE, "The bundle was refused, and nothing changed"),
  IMPORT_PREVIEW("/import/{id}", Role.WRITE),
  IMPORT_REVIEW("/import/{id}/review", Role.WRITE),
  SIGNED_REVIEW("/import/{id}/signed-review", Role.WRITE),
  CONFIRM_IMPORT("/import/{id}/confirm", IMPORT_PREVIEW, Role.WRITE, "Nothing was imported"),
  DISCARD_IMPORT("/import/{id}/discard", IMPORT_FORM, Role.WRITE, "The upload was not discarded"),

  WANTED("/wanted", Role.READ),
  ADD_WANTED("/wanted", WANTED, Role.WRITE, "Nothing was changed"),

  JOBS("/jobs", Role.READ),
  JOB("/jobs/{id}", Role.READ),
  WATCH_JOB("/jobs/{id}/watch", Role.READ),
  AWAIT_JOB("/jobs/{id}/await", Role.READ),
  CANCEL_JOB("/jobs/{id}/cancel", JOB, Role.WRITE, "The job was not cancelled"),

  KEYS("/admin/keys", Role.ADMIN),
  TRUST_KEY("/admin/keys", KEYS, Role.ADMIN, "The key is not trusted"),
  REMOVE_KEY("/admin/keys/remove", KEYS, Role.ADMIN, "The key was not removed"),
  RUNTIMES("/admin/runtimes", Role.ADMIN),
  RUNTIME_FILE("/admin/runtimes/{name}/download", Role.ADMIN),
  ADD_RUNTIME("/admin/runtimes", RUNTIMES, Role.ADMIN, "The runtime was not added"),
  IMPORT_RUNTIME("/admin/runtimes/import", RUNTIMES, Role.ADMIN, "The runtime was not imported"),
  REMOVE_RUNTIME("/admin/runtimes/remove", RUNTIMES, Role.ADMIN, "The runtime was not removed"),
  TOKENS("/admin/tokens", Role.ADMIN),
  ADD_TOKEN("/admin/tokens", TOKENS, Role.ADMIN, "No token was made"),
  REVOKE_TOKEN("/admin/tokens/revoke", TOKENS, Role.ADMIN, "The token was not revoked"),
  ADVISORIES("/admin/advisories", Role.ADMIN),
  IMPORT_ADVISORIES("/admin/advisories", ADVISORIES, Role.ADMIN, "No advisories were imported"),
  TRAIL("/admin/trail", Role.ADMIN);

  private static final Pattern PARAMETER = Pattern.compile("\\{(\\w+)}");

  final String template;
  final @Nullable Role role;

  /** For a form, the heading of its refusal. */
  final String undone;

  private final @Nullable Address home;

  /** A page. */
  Address(String template, @Nullable Role role) {
    this(template, null, role, "");
  }

  /** A form, which is shown on the page {@code home}. */
  Address(String template, @Nullable Address home, @Nullable Role role, String undone) {
    this.template = template;
    this.home = home;
    this.role = role;
    this.undone = undone;
  }

  boolean isForm() {
    return home != null;
  }

  boolean takesFiles() {
    return this == UPLOAD || this == IMPORT_RUNTIME || this == IMPORT_ADVISORIES;
  }

  /** The encoded path of the page that showed the form which {@code call} sends. */
  String home(Call call) {
    return PARAMETER
        .matcher(requireNonNull(home).template)
        .replaceAll(name -> Words.encode(call.param(name.group(1))));
  }
}
