package dev.jarferry.http.pages;

import dev.jarferry.http.Call;
import dev.jarferry.http.Gate;
import dev.jarferry.jobs.Services;
import dev.jarferry.model.Failure;
import java.util.function.Consumer;
import java.util.function.Function;

/** Hands each request to its page. */
final class Site {
  private final SentForms forms;
  private final SignInPages signIn;
  private final HomePage home;
  private final SetPages sets;
  private final SetEditor editor;
  private final SetActions actions;
  private final JobPages jobs;
  private final ImportPages imports;
  private final RepositoryPages repository;
  private final AccessPages access;
  private final RuntimePages runtimes;
  private final AuditPages audits;

  Site(Services services, Gate gate) {
    forms = new SentForms(services.jobs());
    signIn = new SignInPages(services.mirror(), gate, forms);
    sets = new SetPages(services);
    home = new HomePage(services);
    editor = new SetEditor(services);
    actions = new SetActions(services);
    jobs = new JobPages(services, forms);
    imports = new ImportPages(services);
    repository = new RepositoryPages(services);
    access = new AccessPages(services);
    runtimes = new RuntimePages(services);
    audits = new AuditPages(services);
  }

  void answer(Address address, Call call) {
    Page page = pageOf(call);
    if (!address.isForm()) {
      view(address).accept(page);
      return;
    }
    CrossSiteGuard.requireOwnOrigin(call);
    // Signing in and out need no session, so there is none for their forms to prove.
    page.redirect(
        address == Address.SIGN_IN
            ? signIn.signIn(page)
            : address == Address.SIGN_OUT
                ? signIn.signOut(page)
                : forms.send(page, address, action(address)));
  }

  /** Tells a browser of a failure. A form that only lacks the right token waits at the sign-in. */
  void fail(Address address, Call call, Failure failure) {
    boolean needsToken =
        failure.code() == Failure.Code.UNAUTHORIZED || failure.code() == Failure.Code.FORBIDDEN;
    if (address.isForm() && needsToken && CrossSiteGuard.isOwnOrigin(call)) {
      signIn.interrupt(pageOf(call), address, failure);
    } else {
      pageOf(call).fail(failure);
    }
  }

  void close() {
    imports.discardAll();
  }

  private Page pageOf(Call call) {
    return new Page(call, forms.replyFor(call).orElse(null));
  }

  private Consumer<Page> view(Address address) {
    return switch (address) {
      case FOLDER, TOP_FOLDER -> repository::browse;
      case TOP_FOLDER_WITHOUT_SLASH -> page -> page.redirect("/maven/");
      case HOME -> home::show;
      case ASSET -> page -> Assets.send(page.call());
      case SIGN_IN_FORM -> signIn::ask;
      case PUBLIC_KEY -> sets::publicKey;
      case NEW_SET -> editor::create;
      case SET -> sets::show;
      case CHANGES -> sets::changes;
      case EDIT_SET -> editor::edit;
      case IMPORT_FORM -> imports::ask;
      case IMPORT_PREVIEW -> imports::preview;
      case SEARCH -> repository::search;
      case WANTED -> repository::wanted;
      case JOBS -> jobs::list;
      case JOB -> jobs::show;
      case WATCH_JOB -> jobs::watch;
      case AWAIT_JOB -> jobs::await;
      case REVIEW -> audits::review;
      case ADVISORIES -> audits::advisories;
      case IMPORT_REVIEW -> imports::review;
      case SIGNED_REVIEW -> imports::signedReview;
      case KEYS -> access::keys;
      case TOKENS -> access::tokens;
      case TRAIL -> access::trail;
      case RUNTIMES -> runtimes::list;
      case RUNTIME_FILE -> runtimes::download;
      default -> throw new IllegalStateException(address + " has no page");
    };
  }

  private Function<Page, Next> action(Address address) {
    return switch (address) {
      case CREATE_SET, SAVE_SET -> editor::save;
      case SYNC -> actions::sync;
      case CHECK -> actions::check;
      case RELOCATE -> actions::relocate;
      case TAKE -> actions::take;
      case LOOK_FOR_NEWER -> actions::lookForNewer;
      case ACCEPT -> actions::accept;
      case WITHDRAW -> actions::withdraw;
      case EXPORT -> actions::export;
      case EXPORT_SEVERAL -> actions::exportSeveral;
      case REMOVE_SET -> actions::remove;
      case UPLOAD -> imports::upload;
      case CONFIRM_IMPORT -> imports::confirm;
      case DISCARD_IMPORT -> imports::discard;
      case ADD_WANTED -> repository::settleWanted;
      case CANCEL_JOB -> jobs::cancel;
      case IMPORT_ADVISORIES -> audits::upload;
      case TRUST_KEY -> access::trust;
      case REMOVE_KEY -> access::distrust;
      case ADD_TOKEN -> access::addToken;
      case REVOKE_TOKEN -> access::revoke;
      case ADD_RUNTIME -> runtimes::add;
      case IMPORT_RUNTIME -> runtimes::upload;
      case REMOVE_RUNTIME -> runtimes::remove;
      default -> throw new IllegalStateException(address + " has no action");
    };
  }
}
