(** With an honest proposer and fair delivery, a proposal is sealed whatever the Byzantine replicas do. *)
From Coq Require Import Arith Lia List.
From Tardygrada Require Import Quorum Replica Network Invariant.
Import ListNotations.

Section Runs.
  Context {Sig : scheme} (n : nat) (byzantine : list nat) (run : nat -> event Sig).

  Fixpoint world_at (time : nat) : world Sig :=
    match time with 0 => initial | S earlier => step n (world_at earlier) (run earlier) end.

  Definition lawful : Prop := forall time, allowed byzantine (world_at time) (run time).

  (** Each message between the proposer and an honest replica arrives in the end. There is no bound on when. *)
  Definition fair : Prop := forall time m r, In m (sent (world_at time)) -> r < n -> ~ In r byzantine ->
    (from m = Proposer -> exists arrival, run arrival = ToReplica r m) /\
    (from m = Replica r -> exists arrival, run arrival = ToProposer m).

  (** It proposes [d] for the slot and nothing else, and stays up to count the votes. Replicas may restart. *)
  Definition honest_proposer (s d : nat) : Prop :=
    (exists time, run time = Propose s d) /\
    (forall time d', run time = Propose s d' -> d' = d) /\
    (forall time, run time <> Restart Proposer).

  Lemma lawful_reachable time : lawful -> reachable n byzantine (world_at time).
  Proof. intros H. induction time; simpl; constructor; auto. Qed.

  Lemma proposed_at time s d : In (s, d) (proposed (world_at time)) -> exists earlier, run earlier = Propose s d.
  Proof.
    induction time as [|time IH]; [intros []|]. simpl.
    destruct (run time) as [s0 d0|r m|m|m|[|r]] eqn:E; auto.
    - intros [[= -> ->]|H]; eauto.
    - now destruct (delivery_cases n (world_at time) r m) as [[_ ->]|(d0 & _ & _ & ->)].
    - simpl. now destruct (from m), (valid m).
  Qed.

  Lemma tally_stays s d r time later : (forall t, run t <> Restart Proposer) -> time <= later ->
    In r (tally (world_at time) s d) -> In r (tally (world_at later) s d).
  Proof.
    intros Hup Hle Hin. induction Hle as [|later _ IH]; [exact Hin|]. simpl. specialize (Hup later).
    set (w := world_at later) in *. destruct (run later) as [s0 d0|r0 m|m|m|[|r0]]; auto; [| |contradiction].
    - now destruct (delivery_cases n w r0 m) as [[_ ->]|(d0 & _ & _ & ->)].
    - simpl. destruct (from m) as [|r0], (valid m); auto. simpl.
      destruct (set_cases (tally w) (slot m) (digest m) (tally_step n (tally w (slot m) (digest m)) r0) s d)
        as [(-> & -> & ->)|(_ & ->)]; [apply In_tally_step|]; auto.
  Qed.

  Lemma honest_vote_counted s d r : correct Sig -> lawful -> fair -> honest_proposer s d ->
    r < n -> ~ In r byzantine -> exists time, In r (tally (world_at time) s d).
  Proof.
    intros Hsign Hlaw Hfair ((t0 & Hpropose) & Honly & _) Hr Hhonest.
    assert (Hsent : In (signed Proposer s d) (sent (world_at (S t0)))) by (simpl; rewrite Hpropose; now left).
    destruct (proj1 (Hfair _ _ r Hsent Hr Hhonest) eq_refl) as (t1 & Harrive).
    assert (Hvote : In (signed (Replica r) s d) (sent (world_at (S t1)))).
    { simpl. rewrite Harrive.
      destruct (delivery_cases n (world_at t1) r (signed Proposer s d)) as [[Hbad _]|(d0 & _ & Hheld & ->)].
      - unfold authentic, valid in Hbad. simpl in Hbad. now rewrite Hsign in Hbad.
      - left. simpl in *. destruct Hheld as [Hheld|[_ ->]]; [|reflexivity].
        apply (reachable_held n byzantine _ (lawful_reachable t1 Hlaw)), proposed_at in Hheld as (t & Ht).
        now rewrite (Honly t d0 Ht). }
    destruct (proj2 (Hfair _ _ r Hvote Hr Hhonest) eq_refl) as (t2 & Hback).
    exists (S t2). simpl. rewrite Hback. simpl. unfold valid. simpl. rewrite Hsign. simpl.
    unfold set. rewrite !Nat.eqb_refl. apply In_tally_step. auto.
  Qed.
End Runs.

Theorem progress Sig n f byzantine (run : nat -> event Sig) s d :
  3 * f + 1 <= n -> length byzantine <= f -> correct Sig ->
  lawful n byzantine run -> fair n byzantine run -> honest_proposer run s d ->
  exists time, sealed n (world_at n run time) s d.
Proof.
  intros Hn Hf Hsign Hlaw Hfair Hproposer. pose proof Hproposer as (_ & _ & Hup).
  assert (Hall : forall k, k <= n ->
    exists time, forall r, r < k -> ~ In r byzantine -> In r (tally (world_at n run time) s d)).
  { induction k as [|k IH]; intros Hk; [exists 0; lia|]. destruct IH as (t & Ht); [lia|].
    destruct (in_dec Nat.eq_dec k byzantine) as [Hbad|Hhonest].
    - exists t. intros r Hr Hok. apply Ht; auto. assert (r <> k) by congruence. lia.
    - destruct (honest_vote_counted n byzantine run s d k) as (t' & Ht'); auto.
      exists (t + t'). intros r Hr Hok. destruct (Nat.eq_dec r k) as [->|Hother].
      + apply tally_stays with t'; auto. lia.
      + apply tally_stays with t; auto; [lia|]. apply Ht; auto. lia. }
  destruct (Hall n (le_n n)) as (time & Htime). exists time. apply Nat.leb_le.
  assert (Hcount : length (seq 0 n) <= length (tally (world_at n run time) s d ++ byzantine)).
  { apply NoDup_incl_length; [apply seq_NoDup|]. intros r Hr. apply in_seq in Hr. apply in_or_app.
    destruct (in_dec Nat.eq_dec r byzantine); [now right|left; apply Htime; [lia|assumption]]. }
  rewrite seq_length, app_length in Hcount. pose proof (quorum_bounds n f Hn). lia.
Qed.
