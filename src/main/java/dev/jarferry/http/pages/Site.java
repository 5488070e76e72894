package dev.jarferry.http.pages;

import dev.jarferry.http.Call;
import dev.jarferry.http.Gate;
import dev.jarferry.jobs.Services;
import java.util.function.Consumer;

/** Hands each request to its page. */
final class Site {
  private final SignInPages signIn;
  private final SetPages sets;
  private final SetEditor editor;
  private final SetActions actions;
  private final JobPages jobs;
  private final ImportPages imports;
  private final RepositoryPages repository;

  Site(Services services, Gate gate) {
    Drafts drafts = new Drafts();
    signIn = new SignInPages(gate);
    sets = new SetPages(services, drafts);
    editor = new SetEditor(services, drafts);
    actions = new SetActions(services);
    jobs = new JobPages(services, drafts, editor);
    imports = new ImportPages(services);
    repository = new RepositoryPages(services);
  }

  void answer(Address address, Call call) {
    Page page = new Page(call);
    if (address == Address.SIGN_IN || address == Address.UPLOAD) {
      // The one has no session to prove yet; the other's proof is checked as it streams in.
      CrossSiteGuard.requireOwnOrigin(call);
    } else if (address.method.equals("POST")) {
      CrossSiteGuard.require(call, page.form().text(CrossSiteGuard.FIELD));
    }
    endpoint(address).accept(page);
  }

  void close() {
    imports.discardAll();
  }

  private Consumer<Page> endpoint(Address address) {
    return switch (address) {
      case FOLDER, TOP_FOLDER -> repository::browse;
      case TOP_FOLDER_WITHOUT_SLASH -> page -> page.redirect("/maven/");
      case HOME -> sets::home;
      case ASSET -> page -> Assets.send(page.call());
      case SIGN_IN_FORM -> signIn::ask;
      case SIGN_IN -> signIn::signIn;
      case SIGN_OUT -> signIn::signOut;
      case PUBLIC_KEY -> sets::publicKey;
      case NEW_SET -> editor::create;
      case SAVE_SET -> editor::save;
      case SET -> sets::show;
      case CHANGES -> sets::changes;
      case EDIT_SET -> editor::edit;
      case SYNC -> actions::sync;
      case CHECK -> actions::check;
      case RELOCATE -> actions::relocate;
      case ACCEPT -> actions::accept;
      case EXPORT -> actions::export;
      case REMOVE_SET -> actions::remove;
      case IMPORT_FORM -> imports::ask;
      case UPLOAD -> imports::upload;
      case IMPORT_PREVIEW -> imports::preview;
      case CONFIRM_IMPORT -> imports::confirm;
      case DISCARD_IMPORT -> imports::discard;
      case SEARCH -> repository::search;
      case WANTED -> repository::wanted;
      case ADD_WANTED -> actions::addWanted;
      case JOBS -> jobs::list;
      case JOB -> jobs::show;
      case WATCH_JOB -> jobs::watch;
      case CANCEL_JOB -> jobs::cancel;
    };
  }
}
