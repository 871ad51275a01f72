(** Runs that meet the theorems' premises, so that none of the theorems holds for want of cases. *)
From Coq Require Import Arith Lia List.
From Tardygrada Require Import Quorum Replica Network Invariant Safety Progress Traces.
Import ListNotations.

Fixpoint all_allowed n byzantine (w : world plain) (events : list (event plain)) : Prop :=
  match events with [] => True | e :: rest => allowed byzantine w e /\ all_allowed n byzantine (step n w e) rest end.

Lemma run_reachable n byzantine events : forall w,
  reachable n byzantine w -> all_allowed n byzantine w events -> reachable n byzantine (fold_left (step n) events w).
Proof. induction events as [|e rest IH]; intros w Hw H; [exact Hw|]. destruct H. apply IH; [constructor|]; assumption. Qed.

Definition round (r d : nat) : list (event plain) := [to_replica r 0 d true; to_proposer r 0 d true].
Definition lie (r d : nat) : list (event plain) := [forge_vote r 0 d true; to_proposer r 0 d true].
Definition outcome (events : list (event plain)) : world plain := fold_left (step 4) events initial.

Ltac lawful_run := apply run_reachable; [constructor|]; cbv -[said]; tauto.

(** The proposer offers 7 and 8, replica 3 signs both, and replica 0 restarts. Only 7 is sealed. *)
Definition equivocation : list (event plain) :=
  [propose 0 7; propose 0 8] ++ round 0 7 ++ round 1 7 ++ round 2 8 ++ lie 3 7 ++ lie 3 8 ++
  [restart_replica 0; to_replica 0 0 8 true].

Theorem a_run_reaches_a_certificate : exists w : world plain, reachable 4 [3] w /\ certified 4 w 0 7 /\ In (0, 8) (proposed w).
Proof.
  assert (Hw : reachable 4 [3] (outcome equivocation)) by lawful_run.
  exists (outcome equivocation). split; [exact Hw|]. split; [now apply sealed_is_certified with [3]|now left].
Qed.

(** With one liar too many, agreement does fail. That is the case that accountability covers. *)
Definition collusion : list (event plain) :=
  [propose 0 7; propose 0 8] ++ round 0 7 ++ round 1 8 ++ lie 2 7 ++ lie 2 8 ++ lie 3 7 ++ lie 3 8.

Theorem too_many_liars_break_agreement :
  exists w : world plain, reachable 4 [2; 3] w /\ certified 4 w 0 7 /\ certified 4 w 0 8.
Proof.
  assert (Hw : reachable 4 [2; 3] (outcome collusion)) by lawful_run.
  exists (outcome collusion). split; [exact Hw|]. split; now apply sealed_is_certified with [2; 3].
Qed.

(** Replica 3 is silent. After seven events the run idles for ever. *)
Definition calm (time : nat) : event plain :=
  nth time (propose 0 7 :: round 0 7 ++ round 1 7 ++ round 2 7) (restart_replica 0).

Ltac each_time time := do 7 try (destruct time as [|time]).

Lemma calm_idles time : calm (7 + time) = restart_replica 0.
Proof. now destruct time. Qed.

Lemma calm_sent time : incl (sent (world_at 4 calm time)) (sent (world_at 4 calm 7)).
Proof.
  destruct (le_lt_dec time 7) as [Hearly|Hlate].
  - induction Hearly as [|later _ IH]; [apply incl_refl|]. eapply incl_tran; [exact IH|apply sent_grows].
  - replace time with (7 + (time - 7)) by lia. induction (time - 7) as [|extra IH]; [apply incl_refl|].
    rewrite Nat.add_succ_r. change (incl (sent (step 4 (world_at 4 calm (7 + extra)) (calm (7 + extra)))) (sent (world_at 4 calm 7))).
    now rewrite calm_idles.
Qed.

Theorem a_fair_run_exists : correct plain /\ lawful 4 [3] calm /\ fair 4 [3] calm /\ honest_proposer calm 0 7.
Proof.
  split; [now intros who s d|]. split; [|split].
  - intros time. each_time time; [cbv; tauto ..|]. now rewrite (calm_idles time : calm (S _) = _).
  - intros time m r Hm Hr Hhonest. apply calm_sent in Hm.
    assert (Hwho : r = 0 \/ r = 1 \/ r = 2) by (simpl in Hhonest; lia).
    cbv in Hm. destruct Hm as [<-|[<-|[<-|[<-|[]]]]]; split; try discriminate; intros _.
    + now exists 6.
    + now exists 4.
    + now exists 2.
    + exists (2 * r + 1). now destruct Hwho as [->|[->| ->]].
  - split; [now exists 0|]. split; intros time; each_time time; try discriminate; try (destruct time; discriminate).
    now intros d [= <-].
Qed.
