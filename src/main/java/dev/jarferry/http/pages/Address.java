package dev.jarferry.http.pages;

import dev.jarferry.model.Role;
import org.jspecify.annotations.Nullable;

/** Where each page and form is, and who may use it. */
enum Address {
  FOLDER("GET", "/maven/{path*}/", Role.READ),
  TOP_FOLDER("GET", "/maven/", Role.READ),
  TOP_FOLDER_WITHOUT_SLASH("GET", "/maven", Role.READ),
  HOME("GET", "/", Role.READ),
  ASSET("GET", "/assets/{file}", null),
  SIGN_IN_FORM("GET", "/sign-in", null),
  SIGN_IN("POST", "/sign-in", null),
  SIGN_OUT("POST", "/sign-out", null),
  PUBLIC_KEY("GET", "/public-key.pem", Role.READ),
  NEW_SET("GET", "/new-set", Role.WRITE),
  SAVE_SET("POST", "/sets", Role.WRITE),
  SET("GET", "/sets/{name}", Role.READ),
  CHANGES("GET", "/sets/{name}/changes", Role.READ),
  EDIT_SET("GET", "/sets/{name}/edit", Role.WRITE),
  SYNC("POST", "/sets/{name}/sync", Role.WRITE),
  CHECK("POST", "/sets/{name}/check", Role.WRITE),
  RELOCATE("POST", "/sets/{name}/relocate", Role.WRITE),
  ACCEPT("POST", "/sets/{name}/accept", Role.WRITE),
  EXPORT("POST", "/sets/{name}/export", Role.WRITE),
  REMOVE_SET("POST", "/sets/{name}/remove", Role.WRITE),
  IMPORT_FORM("GET", "/import", Role.WRITE),
  UPLOAD("POST", "/import", Role.WRITE),
  IMPORT_PREVIEW("GET", "/import/{id}", Role.WRITE),
  CONFIRM_IMPORT("POST", "/import/{id}/confirm", Role.WRITE),
  DISCARD_IMPORT("POST", "/import/{id}/discard", Role.WRITE),
  SEARCH("GET", "/search", Role.READ),
  WANTED("GET", "/wanted", Role.READ),
  ADD_WANTED("POST", "/wanted", Role.WRITE),
  JOBS("GET", "/jobs", Role.READ),
  JOB("GET", "/jobs/{id}", Role.READ),
  WATCH_JOB("GET", "/jobs/{id}/watch", Role.READ),
  CANCEL_JOB("POST", "/jobs/{id}/cancel", Role.WRITE);

  final String method;
  final String template;
  final @Nullable Role role;

  Address(String method, String template, @Nullable Role role) {
    this.method = method;
    this.template = template;
    this.role = role;
  }
}
