(** What holds in every reachable world, however many replicas are Byzantine. *)
From Coq Require Import Arith Bool List.
From Tardygrada Require Import Quorum Replica Network.
Import ListNotations.

Lemma set_cases {A} (table : nat -> nat -> A) i j value x y :
  (x = i /\ y = j /\ set table i j value x y = value) \/ (~ (x = i /\ y = j) /\ set table i j value x y = table x y).
Proof. unfold set. destruct (Nat.eqb_spec x i), (Nat.eqb_spec y j); simpl; tauto. Qed.

Section Invariant.
  Context {S : scheme} (n : nat) (byzantine : list nat).
  Implicit Types (w : world S) (m : message S).

  Lemma said_before w w' m who s d : sent w' = m :: sent w -> said w' who s d ->
    said w who s d \/ (valid m = true /\ from m = who /\ slot m = s /\ digest m = d).
  Proof. intros E (m' & Hin & H). rewrite E in Hin. destruct Hin as [<-|Hin]; [now right|left; now exists m']. Qed.

  Lemma sent_grows w e : incl (sent w) (sent (step n w e)).
  Proof.
    intros x Hx. destruct e as [s d|r m|m|m|[|r]]; simpl; auto.
    - destruct (replica_step _ _ _) as [[d|] []]; simpl; auto.
    - destruct (from m), (valid m); auto.
  Qed.

  Lemma said_stays w e who s d : said w who s d -> said (step n w e) who s d.
  Proof. intros (m & Hin & H). exists m. split; [now apply sent_grows|exact H]. Qed.

  (** A replica either does nothing, or votes for the digest that it now holds. *)
  Lemma delivery_cases w r m :
    (authentic m = false /\ step n w (ToReplica r m) = w) \/
    exists d, authentic m = true /\ (held w r (slot m) = Some d \/ (held w r (slot m) = None /\ d = digest m)) /\
      step n w (ToReplica r m) =
      {| held := set (held w) r (slot m) (Some d); tally := tally w; proposed := proposed w;
         sent := signed (Replica r) (slot m) d :: sent w |}.
  Proof.
    simpl. unfold replica_step. destruct (authentic m); [right|left]; destruct (held w r (slot m)) as [d|]; auto.
    - exists d. destruct (d =? digest m); auto.
    - exists (digest m). auto.
  Qed.

  Definition votes_are_held w := forall r s d, ~ In r byzantine -> said w (Replica r) s d -> held w r s = Some d.
  Definition proposals_are_real w := forall s d, said w Proposer s d -> In (s, d) (proposed w).
  Definition held_was_proposed w := forall r s d, held w r s = Some d -> In (s, d) (proposed w).
  Definition tallies_are_real w :=
    forall s d, NoDup (tally w s d) /\ forall r, In r (tally w s d) -> r < n /\ said w (Replica r) s d.

  Lemma reachable_votes w : reachable n byzantine w -> votes_are_held w.
  Proof.
    induction 1 as [|w e _ IH Hok]; intros r s d Hr Hsaid; [now destruct Hsaid as (? & [] & _)|].
    destruct e as [s0 d0|r0 m|m|m|[|r0]]; try exact (IH r s d Hr Hsaid).
    - eapply said_before in Hsaid as [Hold|(_ & E & _)]; [| |reflexivity]; [now apply IH|discriminate E].
    - destruct (delivery_cases w r0 m) as [[_ E]|(d0 & _ & Hheld & E)]; rewrite E in *; [now apply IH|]. simpl.
      eapply said_before in Hsaid; [|reflexivity]. simpl in Hsaid.
      destruct (set_cases (held w) r0 (slot m) (Some d0) r s) as [(-> & -> & ->)|(Hother & ->)];
        destruct Hsaid as [Hold|(_ & Hwho & Hs & Hd)]; auto; try congruence.
      + apply IH in Hold; auto. destruct Hheld as [?|[? _]]; congruence.
      + destruct Hother. split; congruence.
    - simpl in *. destruct (from m), (valid m); exact (IH r s d Hr Hsaid).
    - eapply said_before in Hsaid as [Hold|(Hv & Hwho & <- & <-)]; [| |reflexivity]; [now apply IH|].
      destruct (Hok Hv) as [H|H]; rewrite Hwho in H; [contradiction|now apply IH].
  Qed.

  Lemma reachable_proposals w : reachable n byzantine w -> proposals_are_real w.
  Proof.
    induction 1 as [|w e _ IH Hok]; intros s d Hsaid; [now destruct Hsaid as (? & [] & _)|].
    destruct e as [s0 d0|r0 m|m|m|[|r0]]; try exact (IH s d Hsaid).
    - eapply said_before in Hsaid as [Hold|(_ & _ & <- & <-)]; [| |reflexivity]; simpl; auto.
    - destruct (delivery_cases w r0 m) as [[_ E]|(d0 & _ & _ & E)]; rewrite E in *; [now apply IH|].
      eapply said_before in Hsaid as [Hold|(_ & Hwho & _)]; [| |reflexivity]; [now apply IH|discriminate Hwho].
    - simpl in *. destruct (from m), (valid m); exact (IH s d Hsaid).
    - eapply said_before in Hsaid as [Hold|(Hv & Hwho & <- & <-)]; [| |reflexivity]; [now apply IH|].
      destruct (Hok Hv) as [H|H]; rewrite Hwho in H; [contradiction|now apply IH].
  Qed.

  Lemma reachable_held w : reachable n byzantine w -> held_was_proposed w.
  Proof.
    induction 1 as [|w e Hw IH Hok]; intros r s d Hheld; [discriminate|].
    destruct e as [s0 d0|r0 m|m|m|[|r0]]; try exact (IH r s d Hheld).
    - right. exact (IH r s d Hheld).
    - destruct (delivery_cases w r0 m) as [[_ E]|(d0 & Hauth & Hd0 & E)]; rewrite E in *; [now apply IH with r|].
      simpl in Hheld |- *.
      destruct (set_cases (held w) r0 (slot m) (Some d0) r s) as [(-> & -> & Hset)|(_ & Hset)];
        rewrite Hset in Hheld; [|now apply IH with r].
      injection Hheld as ->. destruct Hd0 as [Hold|[_ ->]]; [now apply IH with r0|].
      apply (reachable_proposals w Hw). exists m. unfold authentic in Hauth. now destruct (from m).
    - simpl in *. destruct (from m), (valid m); exact (IH r s d Hheld).
  Qed.

  Lemma reachable_tallies w : reachable n byzantine w -> tallies_are_real w.
  Proof.
    induction 1 as [|w e _ IH Hok]; intros s d; [split; [constructor|intros ? []]|].
    destruct (IH s d) as [Hdistinct Hreal].
    assert (Hsame : tally (step n w e) s d = tally w s d ->
      NoDup (tally (step n w e) s d) /\
      forall r, In r (tally (step n w e) s d) -> r < n /\ said (step n w e) (Replica r) s d).
    { intros ->. split; auto. intros r Hr. destruct (Hreal r Hr). auto using said_stays. }
    destruct e as [s0 d0|r0 m|m|m|[|r0]]; try (now apply Hsame).
    - apply Hsame. now destruct (delivery_cases w r0 m) as [[_ ->]|(d0 & _ & _ & ->)].
    - simpl in *. destruct (from m) as [|r0] eqn:Hwho; [now apply Hsame|].
      destruct (valid m) eqn:Hv; [|now apply Hsame]. simpl in *.
      destruct (set_cases (tally w) (slot m) (digest m) (tally_step n (tally w (slot m) (digest m)) r0) s d)
        as [(-> & -> & ->)|(_ & E)]; [|now apply Hsame].
      split; [now apply NoDup_tally_step|]. intros r Hr. apply In_tally_step in Hr as [Hr|[-> Hr]].
      + exact (Hreal r Hr).
      + split; [exact Hr|now exists m].
    - split; [constructor|intros ? []].
  Qed.
End Invariant.
